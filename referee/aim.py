"""What a game's players are trying for: one number for a finished seat."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.rules import Outcome, Result
from referee.shapes import Seat

CREDIT = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}


@dataclass(frozen=True)
class Aim:
    """The one measure of success that ratings, trials, reviews and advice all go by."""

    sentence: str = "The aim is to win. A draw counts as half a win."
    counts_as: Callable[[Outcome, bool | None], Outcome] = lambda outcome, agreed: outcome
    """What an outcome counts as, given whether the players came to terms."""

    @property
    def is_plain(self) -> bool:
        """Whether every win counts in full."""
        return all(self.of_outcome(Outcome.WIN, agreed) == 1 for agreed in (True, False, None))

    def of(self, result: Result, seat: Seat) -> float:
        """Return what a result is worth to a seat, from 0 to 1."""
        share = result.shares[seat] if result.shares else None
        return self.of_outcome(result.outcome(seat), result.agreed, share)

    def of_outcome(
        self, outcome: Outcome, agreed: bool | None, share: float | None = None
    ) -> float:
        return CREDIT[self.counts_as(outcome, agreed)] if share is None else (share + 1) / 2
