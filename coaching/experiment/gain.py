"""What a change of texts is worth by the game's aim, on the practice bots against the house."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

from coaching.experiment.seating import seated, sides
from players.practice import PracticeEngine
from players.turn import Texts
from referee.game import Game
from referee.position import Position
from referee.shapes import Seat

NAME = "Understudy"
Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Gain:
    """The mean aim, from 0 to 1, before and after a change of texts."""

    before: float
    after: float
    margin: float
    """Half of a 95% interval for `mean`."""
    seeds: int

    @classmethod
    def between(cls, before: Sequence[float], after: Sequence[float]) -> "Gain":
        """Compare two results of `aims` on the same seeds, of which there is at least one."""
        leads = [new - old for old, new in zip(before, after, strict=True)]
        mean = fmean(leads)
        # The extra 1 is half a seed won and half a seed lost (Agresti and Min, 2005). Without it,
        # a few seeds that happen to agree would leave no margin at all.
        spread = sqrt(1 + sum((lead - mean) ** 2 for lead in leads))
        return cls(fmean(before), fmean(after), Z_95 * spread / len(leads), len(leads))

    @property
    def mean(self) -> float:
        return self.after - self.before


def aims(game: Game, texts: Texts, seeds: Iterable[int]) -> list[float]:
    """Return the agent's aim on each seed. In a game for two it is the mean over both sides."""
    return [
        fmean(_aim(game, texts, opening, seat) for seat in sides(opening))
        for opening in map(game.opening, seeds)
    ]


def _aim(game: Game, texts: Texts, opening: Position, seat: Seat) -> float:
    table = seated(game, opening, seat, NAME, texts)
    return game.aim.of(table.play_out(PracticeEngine(), opening).result, seat)
