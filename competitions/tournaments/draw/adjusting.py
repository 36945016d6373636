"""Each entrant's mean result, with the luck of its setups and opponents taken out.

A round's result is taken to be the usual one for that seat and setup, plus what the entrant adds,
plus what its opponent gives away, plus luck. Least squares finds the parts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

PASSES = 20
# An opponent is taken for an average one, with the weight of this many rounds.
DOUBT_OF_OPPONENTS = 1.0


class RoundResult(NamedTuple):
    entrant: int
    round: int
    opponent: int
    """Any number that stands for one opponent."""
    value: float
    """The mean of its matches in that round."""


@dataclass(frozen=True)
class Adjusted:
    edges: dict[int, float]
    """How far above the average each entrant is."""
    error: float
    """The standard error of one of those."""


def adjusted(results: Sequence[RoundResult]) -> Adjusted:
    """Adjust the results of entrants who had the same seats. A missed round counts as average."""
    if not results:
        return Adjusted({}, 0)
    entrants, rounds, opponents, given = zip(*results, strict=True)
    own, usual = _Part(entrants), _Part(rounds)
    parts = (usual, own, _Part(opponents, DOUBT_OF_OPPONENTS))
    values = np.array(given, dtype=float)
    left = values - values.mean()
    for _ in range(PASSES):
        for part in parts:
            left = part.refit(left)

    most = own.counts.max()
    edges = (own.effects - own.effects[own.index].mean()) * own.counts / most
    # With few results, those that happen to agree would pass for results without luck.
    freedom = 1 + max(0, len(values) - sum(part.freedom for part in parts) + 2)
    variance = (left @ left + values.var()) / freedom
    # Widened for what is unknown of the opponents, and much as Student's t widens it.
    error = sqrt(variance / most * (1 + 1 / most)) * (1 + 2 / freedom)
    return Adjusted(dict(zip(own.keys, edges.round(9).tolist(), strict=True)), float(error))


class _Part:
    """One cause of results, with an effect for each key, which `doubt` draws towards 0."""

    def __init__(self, keys: ArrayLike, doubt: float = 0) -> None:
        unique, self.index, self.counts = np.unique(keys, return_inverse=True, return_counts=True)
        self.keys: list[int] = unique.tolist()
        self.weights = self.counts + doubt
        self.effects = np.zeros(len(unique))
        self.freedom = float((self.counts / self.weights).sum())

    def refit(self, left: NDArray[np.float64]) -> NDArray[np.float64]:
        """Fit its effects to what the other parts leave unexplained, and return what is left."""
        left = left + self.effects[self.index]
        self.effects = np.bincount(self.index, left) / self.weights
        return left - self.effects[self.index]
