"""The deal that two sides could have made instead."""

from bisect import bisect_left

from referee.bargaining.frontier import Priced, frontier
from referee.bargaining.scenario import SEATS, Package, Scenario


def better_deal(scenario: Scenario, agreed: Package | None) -> Package | None:
    """Return a deal that gives one side more than it got and neither less, if there is one.

    Of all such deals it does most for the side that gains less. Gains are compared as shares,
    so the choice would be the same if one role's points were all ten times as large.
    """
    scores = scenario.final_scores(agreed)
    spans = [max(1, scenario.best(seat) - scenario.walk_away[seat]) for seat in SEATS]

    def gains(deal: Priced) -> list[int]:
        # Multiplied by both spans, which keeps them whole.
        return [(deal.scores[seat] - scores[seat]) * spans[1 - seat] for seat in SEATS]

    # Along the frontier one gain falls as the other rises, so the best is where they cross.
    deals = frontier(scenario).deals
    crossing = bisect_left(deals, 0, key=lambda deal: gains(deal)[1] - gains(deal)[0])
    best = max(deals[max(0, crossing - 1) : crossing + 1], key=lambda deal: sorted(gains(deal)))
    if min(gains(best)) < 0 or not any(gains(best)):
        return None
    return _without_idle_changes(scenario, agreed, best.package) if agreed else best.package


def _without_idle_changes(scenario: Scenario, agreed: Package, better: Package) -> Package:
    """Undo as many changes as together come to nothing for both sides."""
    most_with_gains: dict[tuple[int, int], tuple[int, ...]] = {(0, 0): ()}
    for number, (issue, old, new) in enumerate(zip(scenario.issues, agreed, better, strict=True)):
        one, other = (own[new] - own[old] for own in issue.points)
        for (ones, others), numbers in list(most_with_gains.items()):
            gains = (ones + one, others + other)
            if len(most_with_gains.get(gains, ())) <= len(numbers):
                most_with_gains[gains] = (*numbers, number)
    idle = most_with_gains[0, 0]
    return tuple(agreed[n] if n in idle else option for n, option in enumerate(better))
