"""A test of a bounded mean that may be looked at after every pair. See docs/developers/methods.md.

A lead here is scaled to lie between -1 and 1. If leads average 0, a bet on them is fair, and
by Ville's inequality the chance that a bettor's wealth ever grows 40-fold is at most 1 in 40.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, log

ERROR_RATE = 0.05
TARGET = 2 / ERROR_RATE
"""One bettor backs each version, so each gets half of the error rate."""

# Wealth is split evenly among these. Bold stakes find a wide gap soon; timid ones, a narrow one.
STAKES = (0.1, 0.25, 0.45, 0.65, 0.8, 0.9, 0.95, 0.99)
# The aim's leads vary less in a game for two, so there timid stakes only cost time.
BOLDER_STAKES = (0.3, 0.7, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)
HALVINGS = 20


@dataclass(frozen=True, slots=True)
class Wealth:
    """What a stake of 1 has grown to, when bet on a positive lead and on a negative one."""

    up: float
    down: float
    bets: int

    @property
    def direction(self) -> int:
        """The sign of the mean lead, or 0 while neither sign is shown."""
        return (self.up >= TARGET) - (self.down >= TARGET)

    @property
    def progress(self) -> float:
        return min(1.0, log(max(self.up, self.down, 1), TARGET))


def bet_until_shown(leads: Iterable[float], stakes: Sequence[float] = STAKES) -> Wealth:
    """Bet on each lead in turn, and stop reading once either bettor reaches the target."""
    up = down = [1 / len(stakes)] * len(stakes)
    bets = 0
    for lead in leads:
        bets += 1
        if lead:
            up = [part * (1 + stake * lead) for part, stake in zip(up, stakes, strict=True)]
            down = [part * (1 - stake * lead) for part, stake in zip(down, stakes, strict=True)]
            if max(sum(up), sum(down)) >= TARGET:
                break
    return Wealth(sum(up), sum(down), bets)


def interval(leads: Sequence[float], stakes: Sequence[float] = STAKES) -> tuple[float, float]:
    """Return the range of means that the same bets, at each mean's fair odds, leave possible."""
    return _least_mean(Counter(leads), stakes), -_least_mean(Counter(-x for x in leads), stakes)


def _least_mean(tally: Counter[float], stakes: Sequence[float]) -> float:
    # The wealth shrinks as the supposed mean grows, so there is one edge to find.
    ruled_out, possible = -1.0, 1.0
    for _ in range(HALVINGS):
        middle = (ruled_out + possible) / 2
        if _rules_out(tally, middle, stakes):
            ruled_out = middle
        else:
            possible = middle
    return ruled_out


def _rules_out(tally: Counter[float], mean: float, stakes: Sequence[float]) -> bool:
    returns = [((lead - mean) / (1 + mean), times) for lead, times in tally.items()]
    growths = [sum(times * log(1 + stake * gain) for gain, times in returns) for stake in stakes]
    enough = TARGET * len(stakes)
    # The first test keeps `exp` from overflowing.
    return max(growths) > log(enough) or sum(map(exp, growths)) >= enough
