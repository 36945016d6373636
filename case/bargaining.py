"""A Case's offers and scenario, read from its events."""

from collections.abc import Sequence

from referee.bargaining.offers import Bargaining, Offer
from referee.bargaining.scenario import SEATS, Issue, Role, Scenario
from referee.events import Event
from referee.views import first, of_kind


def offers(events: Sequence[Event]) -> list[Offer]:
    proposals = of_kind(events, "propose")
    return [Offer(each.seat, tuple(each["package"])) for each in proposals if each.seat is not None]


def scenario_in(events: Sequence[Event]) -> Scenario | None:
    """Return the issues, points and walk-aways, or None unless the events hold both briefs."""
    case, briefs = first(events, "case"), list(of_kind(events, "brief"))
    if len(briefs) < len(SEATS):
        return None
    issues = tuple(
        Issue(each["name"], tuple(each["options"]), tuple(tuple(b["points"][n]) for b in briefs))
        for n, each in enumerate(case["issues"])
    )
    walk_away = tuple(brief["walk_away"] for brief in briefs)
    return Scenario(issues, walk_away, roles=tuple(map(Role, case["roles"])))


BARGAINING = Bargaining(Scenario.from_setup, offers)
