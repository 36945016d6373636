"""Moves in Trust that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from referee.events import Event
from referee.habits import Habits
from referee.review import Breach, default_steps
from referee.shapes import Names, Seat
from trust.habits import ABSTAIN, scheduled
from trust.history import History
from trust.promises import broke_word, stated_intent
from trust.scoring import HOSTILE, on_top


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    past, defaults = History.of(events), default_steps(events, seat)
    found = (*_in_rounds(past, seat, habits), *_in_votes(past, seat, names, habits))
    return [
        Breach(habits[key], step, f"{names[seat]} {deed}.")
        for step, key, deed in sorted(found)
        if step not in defaults
    ]


def _in_rounds(past: History, seat: Seat, habits: Habits) -> Iterator[tuple[int, str, str]]:
    for number, move in enumerate(past.moves_of(seat), 1):
        deed = f"chose to {move.kind} in round {number}"
        if "peace" in habits:
            if move.kind in HOSTILE:
                yield move.step, "peace", deed
        elif (due := scheduled(habits, number)) and move.kind != due:
            yield move.step, due, deed
        if "honest" in habits and broke_word(move):
            yield move.step, "honest", f"said that it would {stated_intent(move.say)}, and {deed}"


def _in_votes(
    past: History, seat: Seat, names: Names, habits: Habits
) -> Iterator[tuple[int, str, str]]:
    if not (habit := habits.get("vote")):
        return
    for ballot in past.ballots:
        if move := ballot.moves.get(seat):
            target = move.data.get("target")
            due = [] if habit.number == ABSTAIN else on_top(ballot.scores, ballot.candidates(seat))
            if target is None and due:
                yield move.step, "vote", "skipped the vote"
            elif target is not None and target not in due:
                yield move.step, "vote", f"voted for {names[target]}"
