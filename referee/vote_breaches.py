"""Moves that certainly broke one of the rules in referee/vote_habits.py."""

import re
from collections.abc import Iterator

from referee.events import Event
from referee.habits import Habit, Habits
from referee.shapes import Names
from referee.talk import seats_named

# A bare "Name a suspect" does not say how often.
EVERY_TURN = re.compile(r"\balways\b|\b(?:each|every) (?:round|turn|message)", re.IGNORECASE)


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
