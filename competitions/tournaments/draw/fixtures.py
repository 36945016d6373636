"""One match of a tournament, before and after it is played."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from competitions.tournaments.draw.design import Design
from players.difficulty import easiest_first
from referee.chance import Chance
from referee.game import Game
from referee.position import Position
from referee.shapes import Seat
from referee.views import of_kind

Seating = Sequence[int | None]
"""Entrants' numbers, with None where the house sits."""
Meetings = Counter[tuple[int | None, int | None]]
"""How many tables each two have shared, under both orders of the two."""


@dataclass(frozen=True)
class Fixture:
    round: int
    table: int
    seed: int
    entrants: tuple[int | None, ...]
    """Each seat's entrant, or None for the house."""
    aims: tuple[float, ...] = ()
    """Each seat's aim. Empty until the match has finished, and so for ever if it is void."""
    points: tuple[int, ...] = ()
    steps: int = 0
    match_id: int = 0

    @cached_property
    def seated(self) -> dict[Seat, int]:
        return {seat: each for seat, each in enumerate(self.entrants) if each is not None}

    def opening(self, design: Design) -> Position:
        return design.game.opening(self.seed, design.game_format, coached=self.seated)

    def house(self, game: Game, taken: Collection[str] = ()) -> dict[Seat, str]:
        """Fill the empty seats with the most middling house agents, so that nobody gets lucky."""
        names = easiest_first(game)
        order = sorted(names, key=lambda n: (n in taken, abs(names.index(n) - len(names) // 2)))
        free = (seat for seat, each in enumerate(self.entrants) if each is None)
        return dict(zip(free, order, strict=False))


def table_fixtures(design: Design, number: int, table: int, sitting: Seating) -> Iterator[Fixture]:
    """Yield a table's matches, in which each entrant has every seat once, or else its own role."""
    if len(sitting) == 2:
        seed = design.chance.draw("setup", number)
        for order in [sitting] if design.roles else [sitting, sitting[::-1]]:
            yield Fixture(number, table, seed, tuple(order))
        return
    # Seeds of their own, and a secret order, so that one replay does not tell another's roles.
    game, chance = design.game, design.chance.branch("table", number, table)
    order = chance.shuffled(sitting, "order")
    for turn, (seed, roles) in zip(
        range(len(order)), _seeds_with_same_roles(game, chance), strict=False
    ):
        seats = chance.shuffled(range(len(order)), "seats", turn)
        seats.sort(key=lambda seat: roles.get(seat, ""))
        by_seat = dict(zip(seats, order[turn:] + order[:turn], strict=True))
        yield Fixture(number, table, seed, tuple(by_seat[seat] for seat in sorted(by_seat)))


def _seeds_with_same_roles(game: Game, chance: Chance) -> Iterator[tuple[int, dict[Seat, str]]]:
    """Yield seeds with the roles that they deal, each with as many of every role as the first."""
    first = None
    for attempt in count():
        seed = chance.draw("setup", attempt)
        roles = {e["holder"]: e["role"] for e in of_kind(game.opening(seed).events, "role")}
        first = first or sorted(roles.values())
        if sorted(roles.values()) == first:
            yield seed, roles
