"""One match's offers among the possible deals, as templates/referee/offers.html draws them."""

from collections.abc import Sequence

from referee.bargaining.offers import Offer
from referee.bargaining.plot import Plot
from referee.bargaining.scenario import SEATS, Package, Scenario
from referee.shapes import JsonObject, Names


def offers_chart(
    scenario: Scenario, made: Sequence[Offer], deal: Package | None, names: Names = ()
) -> JsonObject:
    plot = Plot.of(scenario, names)
    offers = [(seat, scenario.scores(package)) for seat, package in made]
    # An offer that is made again keeps its first number.
    marks: dict[tuple[int, ...], JsonObject] = {}
    for number, (seat, scores) in enumerate(offers, 1):
        marks.setdefault(scores, {"number": number, "seat": seat, "at": plot.at(scores)})
    return {
        "plot": plot,
        "paths": [[plot.at(scores) for by, scores in offers if by == seat] for seat in SEATS],
        "marks": list(marks.values()),
        "offers": [f"{one} and {other}" for _, (one, other) in offers],
        "deal": plot.at(scenario.scores(deal)) if deal else None,
    }
