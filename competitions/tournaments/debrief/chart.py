"""Where a class's deals lie on the chart."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist, floor, sqrt

from competitions.tournaments.debrief.negotiation import Negotiation
from referee.bargaining.plot import BOTTOM, INSET, RIGHT, TOP, Axis, Spot

LEFT = 52
SMALLEST, LARGEST = 3.5, 9
"""A mark's radius, on the plot's canvas."""
NEAR = 2 * LARGEST
"""Deals that are closer than this share a link, so that no mark covers another's."""


@dataclass(frozen=True)
class Mark:
    """The deals of one kind that have the very same place."""

    at: Spot
    is_in_person: bool
    is_efficient: bool
    count: int

    @property
    def radius(self) -> float:
        return round(min(LARGEST, SMALLEST * sqrt(sqrt(self.count))), 1)

    @property
    def diamond(self) -> str:
        """The SVG path of a person's mark, which has about the area of an agent's circle."""
        r = round(self.radius * 1.3, 1)
        return f"M{self.at.x} {self.at.y}m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z"


@dataclass(frozen=True)
class Cluster:
    """Deals that lie together, and are one link."""

    at: Spot
    deals: Sequence[Negotiation]
    marks: Sequence[Mark]

    @property
    def coach_ids(self) -> set[int]:
        return {side.coach_id for deal in self.deals for side in deal.sides if side.coach_id}


def clusters(deals: Sequence[Negotiation], place: Callable[[Negotiation], Spot]) -> list[Cluster]:
    """Group the deals around the commonest places. Groups with a person come last, and on top."""
    by_spot: dict[Spot, list[Negotiation]] = {}
    for deal in deals:
        by_spot.setdefault(place(deal), []).append(deal)
    groups: dict[Spot, list[Spot]] = {}
    for spot in sorted(by_spot, key=lambda each: -len(by_spot[each])):
        if all(dist(centre, spot) >= NEAR for centre in groups):
            groups[spot] = []
    for spot in by_spot:
        groups[min(groups, key=partial(dist, spot))].append(spot)
    found = []
    for centre, spots in sorted(groups.items()):
        placed = [(spot, deal) for spot in spots for deal in by_spot[spot]]
        # People's are drawn last, over the agents', and are listed first.
        kinds = Counter((spot, deal.is_in_person, not deal.better) for spot, deal in placed)
        marks = [Mark(*kind, count) for kind, count in kinds.most_common()]
        marks.sort(key=lambda mark: mark.is_in_person)
        listed = sorted((deal for _, deal in placed), key=lambda deal: not deal.is_in_person)
        found.append(Cluster(centre, listed, marks))
    return sorted(found, key=lambda each: each.deals[0].is_in_person)


@dataclass(frozen=True)
class SharePlot:
    """Axes in percent of each side's best, for deals whose setups differ."""

    across: Axis
    up: Axis
    left: int = LEFT

    @classmethod
    def of(cls, deals: Sequence[Negotiation], names: Sequence[str]) -> "SharePlot":
        low = floor(100 * min([0, *(share for deal in deals for share in deal.shares)]))
        return cls(
            Axis(names[0], low, 100, LEFT + INSET, RIGHT - INSET),
            Axis(names[1], low, 100, BOTTOM - INSET, TOP + INSET),
        )

    def at(self, shares: Sequence[float]) -> Spot:
        return Spot(self.across.at(100 * shares[0]), self.up.at(100 * shares[1]))

    @property
    def no_deal(self) -> Spot:
        return self.at((0, 0))
