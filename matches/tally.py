"""Wins, losses and draws, or else shares, with a confidence interval."""

from dataclasses import dataclass
from math import sqrt

from referee.phrases import percent
from referee.rules import Outcome

Z_95 = 1.959964
ENOUGH_FOR_A_GUESS = 10


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    points: int = 0
    scored: int = 0
    """Matches that had points."""
    deals: int = 0
    negotiated: int = 0
    """Matches that could have ended in a deal."""
    wins_as_draws: int = 0
    """Wins that the game's aim counts as draws."""

    @classmethod
    def of(
        cls, outcome: str, score: int | None, agreed: bool | None, counts_as: str = ""
    ) -> "Tally":
        """Return the tally of one match. `counts_as` is its outcome by the aim."""
        return cls(
            wins=int(outcome == Outcome.WIN),
            losses=int(outcome == Outcome.LOSS),
            draws=int(outcome == Outcome.DRAW),
            points=score or 0,
            scored=int(score is not None),
            deals=int(bool(agreed)),
            negotiated=int(agreed is not None),
            wins_as_draws=int(outcome == Outcome.WIN and counts_as == Outcome.DRAW),
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__match_args__))

    def __mul__(self, times: int) -> "Tally":
        return Tally(*(getattr(self, name) * times for name in self.__match_args__))

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        """The share of wins by the aim. A draw counts half, as does a win that counts as one."""
        return (self.wins + (self.draws - self.wins_as_draws) / 2) / self.played

    @property
    def mean_points(self) -> float | None:
        return self.points / self.scored if self.scored else None

    @property
    def deal_percent(self) -> int | None:
        return round(100 * self.deals / self.negotiated) if self.negotiated else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        n, rate, z2 = self.played, self.win_rate, Z_95**2
        spread = Z_95 * sqrt(rate * (1 - rate) / n + z2 / (4 * n * n))
        centre, scale = rate + z2 / (2 * n), 1 + z2 / n
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)

    @property
    def percents(self) -> tuple[int, ...]:
        """The interval's low end, the win rate, and its high end."""
        low, high = self.interval
        return tuple(round(100 * share) for share in (low, self.win_rate, high))

    @property
    def certainty(self) -> str:
        low, high = (f"{bound:.0%}" for bound in self.interval)
        halved = "A draw, or a win with no deal," if self.wins_as_draws else "A draw"
        if self.played < ENOUGH_FOR_A_GUESS:
            guess = f"Too few matches to tell: its true win rate could be {low} to {high}."
        else:
            guess = (
                f"Its win rate is about {self.win_rate:.0%}; the truth is likely {low} to {high}."
            )
        return f"{guess} {halved} counts as half a win."


@dataclass(frozen=True, slots=True)
class ShareTally:
    """The results of a game with no winner."""

    played: int = 0
    deals: int = 0
    total: float = 0
    squares: float = 0
    """The sum of each share's square."""

    @classmethod
    def of(cls, share: float, agreed: bool) -> "ShareTally":
        return cls(1, int(agreed), share, share**2)

    def __add__(self, other: "ShareTally") -> "ShareTally":
        return ShareTally(*(getattr(self, n) + getattr(other, n) for n in self.__match_args__))

    @property
    def mean(self) -> float:
        return self.total / self.played

    @property
    def mean_share(self) -> str:
        return percent(self.mean)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the mean share."""
        # Two more matches at each end of the range, as Agresti and Coull add to a rate. A few
        # matches that happen to agree would otherwise look certain.
        padded = self + ShareTally(played=4, squares=4)
        margin = Z_95 * sqrt(padded.squares - padded.played * padded.mean**2) / padded.played
        return max(-1, padded.mean - margin), min(1, padded.mean + margin)

    @property
    def percents(self) -> tuple[int, ...]:
        """How far the low end, the mean and the high end lie along the range of shares."""
        low, high = self.interval
        return tuple(round(100 * (share + 1) / 2) for share in (low, self.mean, high))

    @property
    def certainty(self) -> str:
        low, high = map(percent, self.interval)
        if self.played < ENOUGH_FOR_A_GUESS:
            return f"Too few matches to tell: its true mean share could be {low} to {high}."
        return f"Its true mean share is likely {low} to {high}."
