"""A scenario's Pareto frontier, whose deals are called efficient, and a sample of all its deals."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.bargaining.scenario import Package, Scenario
from referee.chance import Chance

MOST_ON_THE_FRONTIER = 2000


class Priced(NamedTuple):
    scores: tuple[int, ...]
    package: Package


class Frontier(NamedTuple):
    deals: tuple[Priced, ...]
    """One for each efficient pair of scores, from seat 0's best to seat 1's."""
    is_approximate: bool
    """Whether it was thinned. Its two ends are always exact."""


@lru_cache(maxsize=16)
def frontier(scenario: Scenario) -> Frontier:
    """Build the frontier issue by issue: part of an efficient deal is itself efficient."""
    deals, is_approximate = [Priced((0, 0), ())], False
    for issue in scenario.issues:
        # A row for each deal so far with each option, and a column for each seat.
        earlier, options = np.array([deal.scores for deal in deals]), np.array(issue.points).T
        scores = (earlier[:, None] + options).reshape(-1, 2)
        rows = _efficient(scores)
        if len(rows) > MOST_ON_THE_FRONTIER:
            rows, is_approximate = _thinned(rows), True
        deals = [
            Priced(tuple(pair), (*deals[row // len(options)].package, row % len(options)))
            for row, pair in zip(rows, scores[rows].tolist(), strict=True)
        ]
    return Frontier(tuple(deals), is_approximate)


def has_room(scenario: Scenario) -> bool:
    """Return whether a deal on the frontier beats both walk-aways."""
    return any(scenario.suits_both(deal.scores) for deal in frontier(scenario).deals)


def sample(scenario: Scenario, count: int) -> list[Priced]:
    """Return every package if there are at most `count`, or else that many, always the same."""
    sizes = [len(issue.options) for issue in scenario.issues]
    packages: Iterable[Package] = product(*map(range, sizes))
    if scenario.size > count:
        draw = Chance(0).below
        packages = (
            tuple(draw(size, n, issue) for issue, size in enumerate(sizes)) for n in range(count)
        )
    return [Priced(scenario.scores(package), package) for package in packages]


def _efficient(scores: NDArray[np.int64]) -> list[int]:
    """Return the rows that no other row betters, from seat 0's best to seat 1's."""
    order = np.lexsort((scores[:, 1], scores[:, 0]))[::-1]
    best_so_far = np.maximum.accumulate(scores[order, 1])
    return [int(order[0]), *order[1:][np.diff(best_so_far) > 0].tolist()]


def _thinned(rows: list[int]) -> list[int]:
    last, steps = len(rows) - 1, MOST_ON_THE_FRONTIER - 1
    return [rows[step * last // steps] for step in range(steps + 1)]
