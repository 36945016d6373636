"""Where to part entrants whose figures are too far apart for luck."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import NormalDist, median

RISK = 0.02
"""How often a tournament's equals may spread so far that they are taken for unequal."""
NARROWEST_GAP = 0.5
"""In standard errors. A narrower one would too often fall between two equals."""


def clear_gaps(figures: Sequence[float], error: float, risk: float) -> list[bool]:
    """Return for each figure but the last, from the highest, whether a new place follows it.

    A group is parted while it has members too far from its middle to be equals, as in Grubbs's
    test. It parts at the widest gap that leads to one of them.
    """
    gaps = [high - low for high, low in pairwise(figures)]
    if not gaps:
        return []
    count, middle = len(figures), median(figures)
    # Two are each half their gap from the middle, while more can stray at either end.
    ways, spread = (2, error / sqrt(2)) if count == 2 else (2 * count, error)
    reach = spread * NormalDist().inv_cdf(1 - risk / ways)
    far = [n for n in range(len(gaps)) if max(figures[n] - middle, middle - figures[n + 1]) > reach]
    cut = max(far, key=gaps.__getitem__, default=None)
    if cut is None or gaps[cut] <= NARROWEST_GAP * error:
        return [False] * len(gaps)
    above, below = figures[: cut + 1], figures[cut + 1 :]
    return [*clear_gaps(above, error, risk), True, *clear_gaps(below, error, risk)]
