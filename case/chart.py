"""A finished Case's offers against the frontier, and what it left on the table."""

from collections.abc import Sequence

from case.bargaining import BARGAINING, scenario_in
from referee.bargaining.better_deal import better_deal
from referee.bargaining.chart import offers_chart
from referee.events import Event
from referee.shapes import JsonObject, Names


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    """Return what chart.html draws, or {} unless the events hold both briefs."""
    if not (scenario := scenario_in(events)):
        return {}
    deal = BARGAINING.agreement(events)
    drawn = offers_chart(scenario, BARGAINING.offers(events), deal)
    if better := better_deal(scenario, deal):
        had, scores = scenario.final_scores(deal), scenario.scores(better)
        kept = scenario.terms(deal) if deal else []
        drawn["better"] = {
            "at": drawn["plot"].at(scores),
            "terms": [term for term in scenario.terms(better) if term not in kept],
            "gains": [
                (role.name, f"{new - old:,}")
                for role, new, old in zip(scenario.roles, scores, had, strict=True)
                if new > old
            ],
        }
    return drawn
