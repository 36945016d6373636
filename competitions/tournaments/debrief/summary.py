"""Everything that a debrief shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from competitions.tournaments.debrief.chart import Cluster, SharePlot, clusters
from competitions.tournaments.debrief.first_offers import FirstOffers, first_offers
from competitions.tournaments.debrief.left_on_table import IssueLeft, left_by_issue
from competitions.tournaments.debrief.negotiation import Negotiation
from referee.bargaining.frontier import frontier, has_room
from referee.bargaining.plot import Plot, Spot
from referee.bargaining.scenario import SEATS, Package, Scenario

MANY_POINTS = 50


@dataclass(frozen=True)
class Debrief:
    """One or more negotiations that have the same roles and issues."""

    negotiations: Sequence[Negotiation]

    @property
    def scenario(self) -> Scenario:
        return self.negotiations[0].scenario

    @property
    def roles(self) -> list[str]:
        return [role.name for role in self.scenario.roles]

    @cached_property
    def has_one_setup(self) -> bool:
        """Whether all had the same points and walk-aways, and so the same frontier."""
        own = self.scenario.issues, self.scenario.walk_away
        return all((n.scenario.issues, n.scenario.walk_away) == own for n in self.negotiations)

    @property
    def is_approximate(self) -> bool:
        return frontier(self.scenario).is_approximate

    @cached_property
    def kinds(self) -> list["Debrief"]:
        """People's negotiations and then the agents', where there are any."""
        people = [each for each in self.negotiations if each.is_in_person]
        agents = [each for each in self.negotiations if not each.is_in_person]
        return [Debrief(group) for group in (people, agents) if group]

    @property
    def is_in_person(self) -> bool:
        return all(each.is_in_person for each in self.negotiations)

    @cached_property
    def deals(self) -> list[Negotiation]:
        return [each for each in self.negotiations if each.agreed]

    @property
    def mean_shares(self) -> list[tuple[str, list[float | None]]]:
        """For each role, what each kind of player got in it."""
        return [
            (role, [kind.mean_share(seat) for kind in self.kinds])
            for seat, role in enumerate(self.roles)
        ]

    def mean_share(self, seat: int) -> float | None:
        """Leave out the house, which plays the other side of a person."""
        own = [each.shares[seat] for each in self.negotiations if each.sides[seat].coach_id]
        return fmean(own) if own else None

    @cached_property
    def improvable(self) -> list[Negotiation]:
        return [each for each in self.deals if each.better]

    @cached_property
    def below_walk_away(self) -> list[Negotiation]:
        return [each for each in self.deals if each.shortfalls]

    @cached_property
    def impasses(self) -> list[Negotiation]:
        """The negotiations with no deal. Those with an offer that suited both come first."""
        without_deal = (each for each in self.negotiations if not each.agreed)
        return sorted(without_deal, key=lambda each: not each.missed_offer)

    @property
    def walks(self) -> list[tuple[str, int]]:
        """Each role that ever walked away, and how often."""
        counts = [sum(each.walker == seat for each in self.impasses) for seat in SEATS]
        return [(role, count) for role, count in zip(self.roles, counts, strict=True) if count]

    @property
    def out_of_moves(self) -> int:
        return sum(each.walker is None for each in self.impasses)

    @property
    def missed_offers(self) -> int:
        return sum(bool(each.missed_offer) for each in self.impasses)

    @cached_property
    def without_room(self) -> int:
        # A thinned frontier may lack the few deals that suit both.
        return 0 if self.is_approximate else sum(not has_room(n.scenario) for n in self.impasses)

    @cached_property
    def left(self) -> list[IssueLeft]:
        return left_by_issue(self.deals)

    @property
    def left_in_all(self) -> list[float]:
        return [sum(row.gains[seat] for row in self.left) for seat in SEATS]

    @property
    def gain_format(self) -> str:
        """How `floatformat` writes a gain. Tenths matter only where points are few."""
        return "0g" if max(self.left_in_all) >= MANY_POINTS else "1g"

    @cached_property
    def first_offers(self) -> list[FirstOffers]:
        return list(first_offers(self.negotiations))

    @property
    def has_link(self) -> bool:
        return any(row.link for row in self.first_offers)

    @cached_property
    def plot(self) -> Plot | SharePlot:
        if self.has_one_setup:
            return Plot.of(self.scenario)
        return SharePlot.of(self.deals, self.roles)

    @cached_property
    def clusters(self) -> list[Cluster]:
        return clusters(self.deals, lambda deal: self._spot(deal.scenario, deal.agreed or ()))

    @property
    def improvements(self) -> list[tuple[Spot, Spot]]:
        """Where each deal lies that left value on the table, and where its better deal does."""
        pairs = (
            (self._spot(each.scenario, each.agreed), self._spot(each.scenario, each.better))
            for each in self.deals
            if each.agreed and each.better
        )
        return sorted(set(pairs))

    def _spot(self, scenario: Scenario, package: Package) -> Spot:
        scores = scenario.scores(package)
        return self.plot.at(scores if self.has_one_setup else scenario.shares(scores))

    @property
    def coach_ids(self) -> set[int]:
        """The coaches who have a deal on the chart."""
        return {coach_id for cluster in self.clusters for coach_id in cluster.coach_ids}


def debriefs(negotiations: Iterable[Negotiation]) -> list[Debrief]:
    """Return a debrief for each case, since a tournament may draw another for each round."""
    by_case: dict[tuple[str, ...], list[Negotiation]] = {}
    for each in negotiations:
        scenario = each.scenario
        names = [part.name for parts in (scenario.roles, scenario.issues) for part in parts]
        by_case.setdefault((scenario.title, *names), []).append(each)
    found = [Debrief(group) for group in by_case.values()]
    # In a blind assignment, people play other cases than the one that it is about.
    return sorted(found, key=lambda each: each.is_in_person)
