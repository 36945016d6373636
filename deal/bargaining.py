"""Deal as a scenario: each type is an issue, and its options are how many seat 0 gets."""

from collections.abc import Sequence

from deal.pile import TYPES
from deal.rules import MOVE_LIMIT
from referee.bargaining.offers import Bargaining, Offer
from referee.bargaining.scenario import Issue, Scenario
from referee.events import Event
from referee.shapes import Setup
from referee.views import of_kind


def _scenario(setup: Setup) -> Scenario:
    issues = map(_issue, TYPES, setup["counts"], *setup["values"])
    return Scenario(tuple(issues), tuple(setup["walk_away"]), setup["first"], MOVE_LIMIT)


def _issue(name: str, count: int, value: int, others_value: int) -> Issue:
    kept = range(count + 1)
    points = tuple(n * value for n in kept), tuple((count - n) * others_value for n in kept)
    return Issue(name.capitalize(), tuple(f"{n} to {count - n}" for n in kept), points)


def _offers(events: Sequence[Event]) -> list[Offer]:
    return [
        Offer(event.seat, tuple(event["give" if event.seat else "keep"]))
        for event in of_kind(events, "propose")
        if event.seat is not None
    ]


BARGAINING = Bargaining(_scenario, _offers)
