"""The state of the round that is being played."""

from dataclasses import dataclass, replace
from typing import Literal

from murder.casting import Cast, murderers_in
from referee.hidden_roles.votes import others
from referee.shapes import Seat

CYCLE_LIMIT = 5
TURNS_OF_TALK = 2
CITIZENS, MURDERERS, DRAW = "citizens", "murderers", "draw"


@dataclass(frozen=True, slots=True)
class RoundState:
    number: int
    cast: Cast
    living: tuple[Seat, ...]
    cycle: int = 0
    phase: Literal["discussion", "vote", "night"] = "discussion"
    speakers: tuple[Seat, ...] = ()
    """Who is still to take a turn in this discussion, in order."""
    passes: tuple[tuple[Seat, int], ...] = ()
    """Each pass, as a seat and a cycle."""
    investigations: tuple[tuple[Seat, Seat], ...] = ()
    """Each detective with its target."""
    right_voters: frozenset[Seat] = frozenset()
    saviours: tuple[Seat, ...] = ()
    """A detective appears once for each murder that it stopped."""
    kills: int = 0

    @property
    def murderers(self) -> tuple[Seat, ...]:
        """The murderers, living or dead."""
        return murderers_in(self.cast)

    @property
    def innocents(self) -> tuple[Seat, ...]:
        """The living who are not murderers."""
        murderers = self.murderers
        return tuple(seat for seat in self.living if seat not in murderers)

    def without(self, seat: Seat) -> "RoundState":
        return replace(self, living=others(seat, self.living).seats)

    def ending(self) -> str | None:
        """Return how the round has ended, if it has, after the vote or night of `phase`."""
        at_large = len(self.living) - len(self.innocents)
        if not at_large:
            return CITIZENS
        if len(self.innocents) <= at_large:
            return MURDERERS
        return DRAW if (self.cycle, self.phase) == (CYCLE_LIMIT, "night") else None
