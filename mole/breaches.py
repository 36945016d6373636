"""Moves in Mole that certainly broke a recognised playbook rule."""

import re
from collections.abc import Iterator, Sequence

from mole.habits import SILENCE, in_role
from mole.hindsight import Hindsight
from mole.rules import CREW, MOLE
from referee.events import Event
from referee.habits import Habit, Habits
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.talk import seats_named

# A bare "Name a suspect" does not say how often.
EVERY_TURN = re.compile(r"\balways\b|\b(?:each|every) (?:round|turn|message)", re.IGNORECASE)


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    match = Hindsight.of(events, seat, names)
    habits = in_role(habits, MOLE if match.is_mole else CREW)
    return [
        Breach(habit, move.step, f"{match.name} {deed}.")
        for move in chosen_moves(events, seat)
        for habit, deed in _broken_by(move, match, habits)
    ]


def _broken_by(move: Event, match: Hindsight, habits: Habits) -> Iterator[tuple[Habit, str]]:
    if move.kind == "skip" and (habit := habits.get("never_skip")):
        yield habit, "skipped the vote"
    if move.kind == "speak" and (habit := habits.get("accuse")):
        # An empty message may have been withheld, so it proves nothing.
        is_due = move.say and EVERY_TURN.search(habit.sentence)
        if is_due and not _may_name_someone(move.say, match):
            yield habit, "spoke without naming anyone"
    if move.kind == "disable" and (habit := habits.get("accuser")):
        accusers, bystanders = _sides(match, move)
        victim = match.names[move["target"]]
        if habit.number == SILENCE and accusers and move["target"] in bystanders:
            accuser = match.names[accusers[0]]
            yield habit, f"disabled {victim}, though it was {accuser} who had accused it"
        if habit.number != SILENCE and bystanders and move["target"] in accusers:
            yield habit, f"disabled {victim}, who had named it and voted for it"


def _may_name_someone(message: str, match: Hindsight) -> bool:
    """Part of a name counts, since a model may shorten one."""
    others = " ".join(name for seat, name in enumerate(match.names) if seat != match.seat)
    words, parts = (set(re.findall(r"\w+", text.casefold())) for text in (message, others))
    return bool(words & parts or set(seats_named(message, match.names)) - {match.seat})


def _sides(match: Hindsight, night: Event) -> tuple[list[Seat], list[Seat]]:
    """Living crew who both named the Mole and voted for it, and those who did neither.

    A name alone may be a defence, so those who did only one are in neither list.
    """
    held = [ballot for ballot in match.ballots if ballot.step < night.step]
    living = (
        [s for s in held[-1].choices if s not in (held[-1].ejected, match.seat)] if held else []
    )
    voted = {voter for ballot in held for voter in ballot.voters_for(match.seat)}
    named = {seat for seat in living if match.seat in match.named_by(seat, night.step)}
    return sorted(named & voted), [seat for seat in living if seat not in named | voted]
