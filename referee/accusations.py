"""How a scripted player reads the table. It takes every name in a message for an accusation."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from referee.habits import Habits
from referee.shapes import Seat
from referee.talk import seats_named
from referee.views import View, of_kind

Clues: TypeAlias = Mapping[Seat, Counter[str]]
"""The weight of each kind of clue against each player."""

ACCUSATIONS = {
    "avenge": ("Our missing friend had doubts about {name}. So do I.",),
    "voting_record": ("{name} voted against one of our own. I have not forgotten.",),
    "watch_quiet": (
        "{name} has not pointed at anyone yet. Why so careful?",
        "I have heard nothing useful from {name}.",
    ),
    "follow": ("I am with the table: it looks like {name}.", "I agree about {name}."),
    "hunch": (
        "Something about {name} does not sit right with me.",
        "If I had to choose now, it would be {name}.",
        "I am keeping my eye on {name}.",
    ),
}
HEDGES = (
    "It is too early for me to point at anyone.",
    "I am listening. Let's not rush this.",
    "I want to hear more before I choose.",
)
REASONS = {
    "avenge": "the last victim had accused them",
    "voting_record": "they voted against an innocent player",
    "watch_quiet": "they have accused nobody",
    "follow": "the table is leaning that way",
    "hunch": "it is only a hunch",
}


@dataclass(frozen=True)
class Accusation:
    by: Seat
    of: Seat
    today: bool


def accusations_heard(view: View) -> list[Accusation]:
    dawn = max((event.step for event in of_kind(view.events, "day")), default=0)
    return [
        Accusation(speech.seat, named, today=speech.step > dawn)
        for speech in of_kind(view.events, "speak")
        for named in seats_named(speech.say, view.names)
        if speech.seat is not None and named != speech.seat
    ]


def clues_against(
    others: Sequence[Seat],
    view: View,
    accusations: Sequence[Accusation],
    habits: Habits,
    *,
    victims: Sequence[Seat],
    cleared: Collection[Seat],
) -> Clues:
    """Only the kinds that the habits look for. `victims` were lost at night, the latest last."""
    clues: dict[Seat, Counter[str]] = {seat: Counter() for seat in range(len(view.names))}
    for each in accusations:
        clues[each.of]["follow"] += each.today and each.by != view.seat
        clues[each.of]["avenge"] += 3 * (each.by in victims[-1:])
    for vote in of_kind(view.events, "vote"):
        if vote.seat is not None:
            clues[vote.seat]["voting_record"] += vote["target"] in cleared
    turns = Counter(speech.seat for speech in of_kind(view.events, "speak"))
    for seat in set(others).difference(each.by for each in accusations):
        clues[seat]["watch_quiet"] += 3 * turns[seat]
    return {
        seat: Counter({kind: n for kind, n in clues[seat].items() if n and kind in habits})
        for seat in others
    }


def prime_suspect(seat: Seat, clues: Clues, accusations: Sequence[Accusation]) -> tuple[Seat, str]:
    """The player with most against it, the first of them in a tie, and the weightiest clue."""
    # A hunch lasts the day, so that it does not name one player and then vote for another.
    named = [each.of for each in accusations if each.today and each.by == seat]
    suspect = max(clues, key=lambda other: (clues[other].total(), other in named[-1:]))
    return suspect, max(clues[suspect], key=clues[suspect].__getitem__, default="hunch")
