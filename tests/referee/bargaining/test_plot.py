"""Where a scenario's deals are drawn, whatever its points."""

from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from referee.bargaining.plot import BOTTOM, CHARACTER_WIDTH, RIGHT, TOP, Plot
from referee.bargaining.scenario import Issue, Role, Scenario


def scenario_of(ours, theirs, walk_away=(0, 0), issues=1, **more):
    issue = Issue("Price", tuple(map(str, range(len(ours)))), (tuple(ours), tuple(theirs)))
    return Scenario((issue,) * issues, walk_away, **more)


def drawn(scenario):
    html = render_to_string("referee/frontier.html", {"plot": Plot.of(scenario)})
    return BeautifulSoup(html, "html.parser")


ODD_POINTS = {
    "negative": scenario_of([-900, -400, -50], [-3, -20, -70], (-500, -30)),
    "huge": scenario_of([-100_000, 100_000], [100_000, -100_000], issues=8),
    "huge and close": scenario_of([99_999, 100_000], [-99_999, -100_000], (799_992, -800_000), 8),
    "flat": scenario_of([5, 5], [0, 0], (5, 0)),
    "walk-aways beyond every deal": scenario_of([0, 10], [10, 0], (500, -500)),
}


@pytest.mark.parametrize("scenario", ODD_POINTS.values(), ids=ODD_POINTS)
def test_every_deal_is_inside_the_axes_and_their_figures_do_not_touch(scenario):
    plot = Plot.of(scenario)
    for x, y in (*plot.frontier, *plot.sample, plot.no_deal):
        assert plot.left < x < RIGHT and TOP < y < BOTTOM
    assert plot.across.ticks and plot.up.ticks
    for one, other in pairwise(plot.across.ticks):
        assert other.at - one.at > CHARACTER_WIDTH * len(one.text + other.text) / 2


def test_an_axis_has_round_figures_at_the_scores_that_they_name():
    plot = Plot.of(ODD_POINTS["huge"])
    assert [tick.text for tick in plot.up.ticks] == ["\N{MINUS SIGN}500k", "0", "500k"]
    assert (plot.across.ticks[0].at, plot.up.ticks[2].at) == plot.at((-500_000, 500_000))
    better, worse = plot.at((1000, 1000)), plot.at((-1000, -1000))
    assert better.x > worse.x and better.y < worse.y


def test_the_caption_says_when_the_deals_are_a_sample_and_the_frontier_is_approximate():
    steps = [[n * (50**issue % 2039) for n in range(50)] for issue in range(3)]
    issues = [scenario_of(each, [-n for n in each]).issues[0] for each in steps]
    large, small = drawn(Scenario(tuple(issues), (0, 0))), drawn(ODD_POINTS["negative"])
    for word in ("sample", "approximate"):
        assert word in large.figcaption.text and word not in small.figcaption.text


def test_a_roles_name_stays_text():
    page = drawn(scenario_of([0, 1], [1, 0], roles=(Role('"><b>Buyer'), Role("Seller"))))
    assert not page.select("b") and page.select_one(".axis").text == 'Points for "><b>Buyer'
