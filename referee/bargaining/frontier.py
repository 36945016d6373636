"""A scenario's Pareto frontier, whose deals are called efficient, and a sample of all its deals."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from referee.bargaining.scenario import Package, Scenario
from referee.chance import Chance

MOST_ON_THE_FRONTIER = 2000

_Extended = tuple[int, int, Package, int]
"""Each seat's points, the options of the earlier issues, and the option of the latest."""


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
        priced = enumerate(zip(*issue.points, strict=True))
        options = _efficient((one, other, (), option) for option, (one, other) in priced)
        efficient = _efficient(
            (one + more, other + others_more, package, option)
            for more, others_more, _, option in options
            for (one, other), package in deals
        )
        if len(efficient) > MOST_ON_THE_FRONTIER:
            efficient, is_approximate = _thinned(efficient), True
        deals = [Priced((one, other), (*package, n)) for one, other, package, n in efficient]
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


def _efficient(deals: Iterable[_Extended]) -> list[_Extended]:
    ordered = sorted(deals, reverse=True)
    kept = ordered[:1]
    for deal in ordered:
        if deal[1] > kept[-1][1]:
            kept.append(deal)
    return kept


def _thinned(deals: list[_Extended]) -> list[_Extended]:
    last, steps = len(deals) - 1, MOST_ON_THE_FRONTIER - 1
    return [deals[step * last // steps] for step in range(steps + 1)]
