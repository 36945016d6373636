"""How a scripted player reads the table. A name is an accusation, unless it is vouched for."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from referee.bots.tactics import Tactics
from referee.hidden_roles.talk import seats_named
from referee.shapes import Names, Seat
from referee.views import View, of_kind

Clues: TypeAlias = Mapping[Seat, Counter[str]]
"""The weight of each kind of clue against each player."""

REASONS = {
    "avenge": "the last victim had accused them",
    "voting_record": "they voted against an innocent player",
    "watch_quiet": "they have accused nobody",
    "follow": "the table is leaning that way",
    "hunch": "it is only a hunch",
    **dict.fromkeys(("found", "finding"), "my investigation showed that they are guilty"),
    "false_claim": "their claim to be the {investigator} cannot be true",
    "believe": "the {investigator} has named them",
    "shielded": "they did not vote against a player who proved guilty",
    "own_story": "I have said that I found them out",
}
"""What a bot thinks of each kind of clue."""

_SENTENCE = re.compile(r"[^.!?\n]+")
_SUPPORT = re.compile(r"\b(?:trust|vouch|innocent)\b", re.IGNORECASE)
_NEGATIVE = re.compile(r"\b(?:not|never|no|nobody|cannot|against)\b|n['’]t\b", re.IGNORECASE)


class Accusation(NamedTuple):
    by: Seat
    of: Seat
    today: bool


def accusations_heard(view: View) -> list[Accusation]:
    return _mentions(view, in_support=False)


def defences_heard(view: View) -> list[Accusation]:
    return _mentions(view, in_support=True)


def accused_in(message: str, names: Names) -> list[Seat]:
    return _named_in(message, tuple(names))[0]


def _mentions(view: View, *, in_support: bool) -> list[Accusation]:
    dawn = max((event.step for event in of_kind(view.events, "day")), default=0)
    names = tuple(view.names)
    return [
        Accusation(speech.seat, named, speech.step > dawn)
        for speech in of_kind(view.events, "speak")
        for named in _named_in(speech.say, names)[in_support]
        if speech.seat is not None and named != speech.seat
    ]


@lru_cache(maxsize=4096)
def _named_in(message: str, names: tuple[str, ...]) -> tuple[list[Seat], list[Seat]]:
    """Return the seats that a message accuses, and those that it defends."""
    kind = (s for s in _SENTENCE.findall(message) if _SUPPORT.search(s) and not _NEGATIVE.search(s))
    defended = seats_named(".".join(kind), names)
    return [seat for seat in seats_named(message, names) if seat not in defended], defended


def clues_against(
    others: Sequence[Seat],
    view: View,
    accusations: Sequence[Accusation],
    tactics: Tactics,
    *,
    victims: Sequence[Seat],
    cleared: Collection[Seat],
) -> Clues:
    """Weigh the clues that the tactics look for. `victims` were lost at night, the latest last."""
    clues: dict[Seat, Counter[str]] = {seat: Counter() for seat in others}

    def add(kind: str, weight: int, seats: Iterable[Seat | None]) -> None:
        for seat in seats if kind in tactics else ():
            if seat in clues:
                clues[seat][kind] += weight

    add("follow", 1, (each.of for each in accusations if each.today and each.by != view.seat))
    add("avenge", 3, (each.of for each in accusations if each.by in victims[-1:]))
    votes = of_kind(view.events, "vote")
    add("voting_record", 1, (vote.seat for vote in votes if vote["target"] in cleared))
    accusers, speeches = {each.by for each in accusations}, of_kind(view.events, "speak")
    add("watch_quiet", 3, (speech.seat for speech in speeches if speech.seat not in accusers))
    return clues


def prime_suspect(seat: Seat, clues: Clues, accusations: Sequence[Accusation]) -> tuple[Seat, str]:
    """Return the player with the most against it, the first in a tie, and its weightiest clue."""
    # A hunch lasts the day, so that it does not name one player and then vote for another.
    named = [each.of for each in accusations if each.today and each.by == seat]
    suspect = max(clues, key=lambda other: (clues[other].total(), other in named[-1:]))
    return suspect, max(clues[suspect], key=clues[suspect].__getitem__, default="hunch")
