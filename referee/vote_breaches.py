"""Moves that certainly broke a playbook rule, in any game with hidden roles."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from referee.events import Event
from referee.habits import Habit, Habits
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.table_scene import LOSSES, plain_facts
from referee.tactics import as_read, surely_in_force
from referee.talk import seats_called, seats_named
from referee.views import of_kind
from referee.vocabulary import NAMED, Vocabulary

# A bare "Name a suspect" does not say how often.
EVERY_TURN = re.compile(r"\balways\b|\b(?:each|every) (?:round|turn|message)", re.IGNORECASE)
# By kind of move: the order to make it, and those that forbid a target.
_ORDERS = {
    **dict.fromkeys(("vote", "skip"), ("vote", "acquit", "trust")),
    **dict.fromkeys(("disable", "kill", "murder"), ("kill", "spare")),
    "protect": ("protect", "neglect"),
}


def table_breaches(
    events: Sequence[Event],
    seat: Seat,
    names: Names,
    habits: Habits,
    *,
    role: str,
    vocabulary: Vocabulary,
    broken_by: Callable[[Event, Habits], Iterable[tuple[Habit, str]]],
) -> list[Breach]:
    """In one round. `broken_by` is the game's check of the fixed wordings, which it gets by key."""
    found = []
    for move in chosen_moves(events, seat) if habits else ():
        before = [event for event in events if event.step < move.step]
        held = surely_in_force(vocabulary, habits, plain_facts(before, len(names), role))
        read = {habit: as_read(vocabulary, habits, habit) for habit in held}
        gone = {loss["target"] for loss in of_kind(before, *LOSSES)}
        broken = [
            *broken_by(move, {h.key: h for h in reversed(read.values()) if not h.target}),
            *((read[habit], deed) for habit, deed in _broken_orders(move, names, held, gone)),
        ]
        found += [Breach(habit, move.step, f"{names[seat]} {deed}.") for habit, deed in broken]
    return found


def _broken_orders(
    move: Event, names: Names, held: Sequence[Habit], gone: Collection[Seat]
) -> Iterator[tuple[Habit, str]]:
    """Only orders about a player by name: whom a coach would call loudest, we cannot know."""
    if move.kind not in _ORDERS:
        return
    (do, *donts), target = _ORDERS[move.kind], move.data.get("target")
    verb = "voted for" if move.kind == "vote" else f"chose to {move.kind}"
    deed = "skipped the vote" if target is None else f"{verb} {names[target]}"
    orders = [habit for habit in held if habit.key == do]
    for habit in held:
        named = set(seats_called(habit.text, names)) if habit.target == NAMED else set()
        named -= {*gone, move.seat}
        is_forbidden = (habit.key, move.kind) == ("skip", "vote") or (
            habit.key in donts and target in named
        )
        # At night a partner cannot be killed, nor a player protected twice, so only votes count.
        is_neglected = do == "vote" and [habit] == orders and named and target not in named
        if is_forbidden or is_neglected:
            yield habit, deed


def broken_by_day(move: Event, names: Names, habits: Habits) -> Iterator[tuple[Habit, str]]:
    """Each habit that a speech or a vote broke, with what the seat did."""
    if move.kind == "skip" and (habit := habits.get("never_skip")):
        yield habit, "skipped the vote"
    if move.kind == "speak" and (habit := habits.get("accuse")):
        is_due = EVERY_TURN.search(habit.sentence)
        if is_due and names_nobody(move, names):
            yield habit, "spoke without naming anyone"


def names_nobody(speech: Event, names: Names) -> bool:
    """Part of a name counts, since a model may shorten one.

    An empty message may have been withheld, so it proves nothing.
    """
    others = " ".join(name for seat, name in enumerate(names) if seat != speech.seat)
    words, parts = (set(re.findall(r"\w+", text.casefold())) for text in (speech.say, others))
    named = set(seats_named(speech.say, names)) - {speech.seat}
    return bool(speech.say) and not (words & parts or named)
