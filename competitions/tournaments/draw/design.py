"""The shape of one tournament."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import ceil, log2

from referee.chance import Chance
from referee.game import Game

FEWEST_ENTRANTS = 2
USUAL_TABLE_ROUNDS = 4
# Enough rounds to find a winner are too few to put the others in order.
EXTRA_SWISS_ROUNDS = 2


class System(StrEnum):
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    TABLES = "tables"


def systems_for(game: Game) -> tuple[System, ...]:
    """Return the systems that suit the game, with the usual one first."""
    return (System.ROUND_ROBIN, System.SWISS) if game.seat_count() == 2 else (System.TABLES,)


@dataclass(frozen=True)
class Design:
    game: Game
    system: System
    entrants: int
    seed: int
    asked_rounds: int | None = None
    """The rounds that the organiser asked for. A round robin ignores it."""
    asked_finalists: int = 0

    @cached_property
    def seats(self) -> int:
        """The seats at a table, which plays as many matches so that each entrant has every seat."""
        return self.game.seat_count()

    @property
    def rounds(self) -> int:
        """The number of rounds before any final."""
        everyone_meets = self.entrants + self.entrants % 2 - 1
        if self.system == System.ROUND_ROBIN:
            return everyone_meets
        if self.system == System.TABLES:
            return self.asked_rounds or USUAL_TABLE_ROUNDS
        usual = ceil(log2(self.entrants)) + EXTRA_SWISS_ROUNDS
        return self.asked_rounds or min(usual, everyone_meets)

    @property
    def finalists(self) -> int:
        """The size of the final: a power of two, or one table if that leaves anyone out, or 0."""
        if self.asked_finalists < FEWEST_ENTRANTS:
            return 0
        if self.system == System.TABLES:
            return self.seats if self.entrants > self.seats else 0
        return 1 << int(log2(min(self.asked_finalists, self.entrants)))

    @property
    def last_round(self) -> int:
        if not self.finalists:
            return self.rounds
        return self.rounds + (1 if self.system == System.TABLES else int(log2(self.finalists)))

    def places_in(self, number: int) -> int:
        """Return how many entrants that round has room for."""
        return (
            self.entrants if number <= self.rounds else self.finalists >> number - self.rounds - 1
        )

    def matches_in(self, number: int) -> int:
        return ceil(self.places_in(number) / self.seats) * self.seats

    def matches(self, after_round: int = 0) -> int:
        return sum(map(self.matches_in, range(after_round + 1, self.last_round + 1)))

    def round_name(self, number: int) -> str:
        if number <= self.rounds:
            return f"Round {number}"
        names = ("Final", "Semi-finals", "Quarter-finals")
        left = self.last_round - number
        return names[left] if left < len(names) else f"Last {self.places_in(number)}"

    @property
    def chance(self) -> Chance:
        return Chance(self.seed)
