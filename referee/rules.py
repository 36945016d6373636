"""What a game's rules must provide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from referee.asks import Ask
from referee.chance import Chance
from referee.events import Event
from referee.moves import Move
from referee.shapes import Seat, Setup

State = TypeVar("State")


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[Seat, ...]
    """The winning seats, sorted. Empty for a draw."""
    scores: tuple[int, ...] | None = None
    roles: tuple[str, ...] | None = None
    agreed: bool | None = None
    """Whether the players came to terms, in a game where they can."""
    behind: tuple[Seat, ...] = ()
    """In a draw, the seats that have no share in it, and so lose."""
    shares: tuple[float, ...] | None = None
    """How well each seat did, from -1 to 1, in a game with no winner."""

    @classmethod
    def by_top_score(
        cls, top: Sequence[Seat], scores: tuple[int, ...], roles: tuple[str, ...] | None = None
    ) -> "Result":
        """Return a win for one seat on top, or a draw among several. With none on top, all draw."""
        if len(top) == 1:
            return cls(tuple(top), scores, roles)
        behind = tuple(seat for seat in range(len(scores)) if top and seat not in top)
        return cls((), scores, roles, behind=behind)

    def outcome(self, seat: Seat) -> Outcome:
        if not self.winners:
            return Outcome.LOSS if seat in self.behind else Outcome.DRAW
        return Outcome.WIN if seat in self.winners else Outcome.LOSS


class Rules(Protocol[State]):
    """A game's rules, over an immutable state. A move of None stands for the default move."""

    version: int

    def setup(self, chance: Chance) -> Setup:
        """Draw a setup. It is stored, so that a match outlives a change in how it was drawn."""

    def seats(self, setup: Setup) -> int: ...

    def start(self, setup: Setup, chance: Chance) -> tuple[State, list[Event]]:
        """Return the opening state and its events. Raises BadSetup."""

    def asks(self, state: State) -> Mapping[Seat, Ask]:
        """Return the legal moves of each seat that moves now. Empty once there is a result."""

    def step(
        self, state: State, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[State, list[Event]]: ...

    def out(self, state: State) -> frozenset[Seat]:
        """Return the seats that everyone knows will never be asked again."""

    def result(self, state: State) -> Result | None: ...
