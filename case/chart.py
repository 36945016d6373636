"""A finished Case's offers against the frontier, and what it left on the table."""

from collections.abc import Sequence

from case.bargaining import BARGAINING
from referee.bargaining.chart import offers_chart
from referee.bargaining.frontier import Priced, frontier
from referee.bargaining.scenario import SEATS, Scenario
from referee.events import Event
from referee.shapes import JsonObject, Names, Setup
from referee.views import first, of_kind


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    """There is none unless the events hold both briefs."""
    briefs = list(of_kind(events, "brief"))
    if len(briefs) < len(SEATS):
        return {}
    setup = _setup(first(events, "case"), briefs)
    scenario, deal = BARGAINING.scenario(setup), BARGAINING.agreement(events)
    drawn = offers_chart(BARGAINING, setup, events)
    scores = scenario.scores(deal) if deal else scenario.walk_away
    if better := _better_than(scores, scenario):
        kept = scenario.terms(deal) if deal else []
        drawn["better"] = {
            "at": drawn["plot"].at(better.scores),
            "terms": [term for term in scenario.terms(better.package) if term not in kept],
            "gains": [
                (role.name, f"{new - old:,}")
                for role, new, old in zip(scenario.roles, better.scores, scores, strict=True)
                if new > old
            ],
        }
    return drawn


def _better_than(scores: Sequence[int], scenario: Scenario) -> Priced | None:
    """Return the deal that costs neither side, and does most for the side that gains less."""

    def gains(deal: Priced) -> list[float]:
        rooms = (max(1, scenario.best(seat) - scenario.walk_away[seat]) for seat in SEATS)
        return sorted((deal.scores[seat] - scores[seat]) / room for seat, room in enumerate(rooms))

    best = max(frontier(scenario).deals, key=gains)
    return best if gains(best) > [0, 0] else None


def _setup(case: Event, briefs: Sequence[Event]) -> Setup:
    return {
        "roles": [{"name": name} for name in case["roles"]],
        "issues": [
            issue | {"points": [brief["points"][n] for brief in briefs]}
            for n, issue in enumerate(case["issues"])
        ],
        "walk_away": [brief["walk_away"] for brief in briefs],
    }
