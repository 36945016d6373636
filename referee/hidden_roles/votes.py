"""Open votes, in which skipping is a choice like any player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from referee.asks import Ask, Target
from referee.events import EVERYONE, Event
from referee.moves import Move
from referee.shapes import Seat

Choice = TypeVar("Choice")

SKIP = Move("skip")


def others(seat: Seat, seats: Iterable[Seat]) -> Target:
    return Target(tuple(other for other in seats if other != seat))


def ballots(living: tuple[Seat, ...]) -> dict[Seat, Ask]:
    targets = {seat: others(seat, living) for seat in living}
    return {seat: Ask({"vote": t, "skip": None}, suspects=t.seats) for seat, t in targets.items()}


def leaders(choices: Iterable[Choice]) -> list[Choice]:
    tally = Counter(choices)
    most = max(tally.values(), default=0)
    return [choice for choice, votes in tally.items() if votes == most]


def ejected_by(choices: Iterable[Seat | None]) -> Seat | None:
    """Return the seat with strictly more votes than every other choice. None is a skip."""
    top = leaders(choices)
    return top[0] if len(top) == 1 else None


def hold_vote(moves: Mapping[Seat, Move | None]) -> tuple[Seat | None, list[Event]]:
    cast = {seat: move or SKIP for seat, move in moves.items()}
    events = [move.event(seat, EVERYONE) for seat, move in cast.items()]
    return ejected_by(move.arguments.get("target") for move in cast.values()), events


def ejection(ejected: Seat | None, roles: Sequence[str]) -> Event:
    """Return the event that ends a vote, and shows the role of whoever is ejected."""
    if ejected is None:
        return Event("nobody_ejected", EVERYONE)
    return Event("ejected", EVERYONE, {"target": ejected, "role": roles[ejected]})
