"""Case's offers, for the debrief."""

from collections.abc import Sequence

from referee.bargaining.offers import Bargaining, Offer
from referee.bargaining.scenario import Scenario
from referee.events import Event
from referee.views import of_kind


def offers(events: Sequence[Event]) -> list[Offer]:
    proposals = of_kind(events, "propose")
    return [Offer(each.seat, tuple(each["package"])) for each in proposals if each.seat is not None]


BARGAINING = Bargaining(Scenario.from_setup, offers)
