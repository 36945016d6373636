"""The shape of one tournament."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import ceil, log2

from referee.bargaining.scenario import UNNAMED_ROLES
from referee.chance import Chance
from referee.game import Format, Game
from referee.shapes import Seat, Setup

FEWEST_ENTRANTS = 2
USUAL_TABLE_ROUNDS = 4
# Enough rounds to find a winner are too few to put the others in order.
EXTRA_SWISS_ROUNDS = 2


class System(StrEnum):
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    TABLES = "tables"


class Ranking(StrEnum):
    AIM = "aim"
    POINTS = "points"
    JOINT_GAIN = "joint_gain"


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
    setup: Setup | None = None
    """None has the seed draw each round's."""
    ranking: Ranking | None = Ranking.AIM
    """None in a tournament that began when places went by total score, and were never shared."""
    roles: Sequence[Seat] = ()
    """The seat that each entrant keeps, in a game for two. Empty if each plays every seat."""

    @cached_property
    def seats(self) -> int:
        return self.game.seat_count()

    @cached_property
    def game_format(self) -> Format:
        return self.game.format_for(self.setup)

    @cached_property
    def sides(self) -> list[list[int]]:
        """The entrants who are ranked against each other: those of each role, or else all."""
        if not self.roles:
            return [list(range(self.entrants))]
        return [[n for n, role in enumerate(self.roles) if role == seat] for seat in (0, 1)]

    @cached_property
    def role_names(self) -> list[str]:
        """The names of the roles that entrants keep, by seat."""
        terms = self.game.bargaining
        roles = terms.scenario(self.setup).roles if terms and self.setup else UNNAMED_ROLES
        return [role.name for role in roles]

    @property
    def opponents(self) -> int:
        """How many different opponents an entrant can have in a game for two, with the house."""
        return max(map(len, self.sides)) if self.roles else self.entrants + self.entrants % 2 - 1

    @property
    def rounds(self) -> int:
        """The number of rounds before any final."""
        if self.system == System.ROUND_ROBIN:
            return self.opponents
        if self.system == System.TABLES:
            return self.asked_rounds or USUAL_TABLE_ROUNDS
        usual = ceil(log2(self.entrants)) + EXTRA_SWISS_ROUNDS
        if self.roles:
            # A round is one match and not two. A small field meets everyone equally often.
            laps = 2 * usual // self.opponents
            return self.asked_rounds or laps * self.opponents or 2 * usual
        return self.asked_rounds or min(usual, self.opponents)

    @property
    def finalists(self) -> int:
        """The size of the final: a power of two, or one table if that leaves anyone out, or 0."""
        if self.asked_finalists < FEWEST_ENTRANTS or self.roles or not self.game.has_winner:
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
        if self.roles:
            return self.opponents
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


def usual_design(game: Game, seats: Sequence[Seat | None], setup: Setup | None = None) -> Design:
    """Return the shorter kind of tournament, for entrants who keep these seats or play them all."""
    roles = tuple(seat for seat in seats if seat is not None)
    entrants = max(len(seats), FEWEST_ENTRANTS)
    return Design(game, systems_for(game)[-1], entrants, 0, setup=setup, roles=roles)
