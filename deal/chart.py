"""Every split that a Deal could have ended in, and the offers that were made."""

from collections.abc import Sequence

from deal.bargaining import BARGAINING
from deal.pile import PILE_WORTH
from referee.bargaining.chart import offers_chart
from referee.events import Event
from referee.shapes import JsonObject, Names
from referee.views import first, of_kind


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    """Return what chart.html draws. The events must hold both sides' secrets."""
    secrets = list(of_kind(events, "values"))
    setup = {key: [each[key] for each in secrets] for key in ("values", "walk_away")}
    scenario = BARGAINING.scenario(first(events, "pile").data | setup)
    drawn = offers_chart(scenario, BARGAINING.offers(events), BARGAINING.agreement(events), names)
    # Either side of this line is a win for one seat.
    return drawn | {"draws": [drawn["plot"].at((n, n)) for n in (0, PILE_WORTH)]}
