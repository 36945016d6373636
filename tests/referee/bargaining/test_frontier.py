from itertools import product
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from referee.bargaining.frontier import MOST_ON_THE_FRONTIER, frontier, sample
from referee.bargaining.scenario import Issue, Scenario


def scenario_of(points):
    issues = (
        Issue("Issue", tuple(map(str, range(len(pairs)))), tuple(zip(*pairs, strict=True)))
        for pairs in points
    )
    return Scenario(tuple(issues), (0, 0))


def opposed(issues, options):
    """A case in which every deal is efficient."""
    luck = Random(1)
    drawn = (luck.sample(range(100_000), options) for _ in range(issues))
    return scenario_of([[(points, -points) for points in issue] for issue in drawn])


worths = st.integers(-9, 9)
options = st.lists(st.tuples(worths, worths), min_size=2, max_size=4)
small_scenarios = st.lists(options, min_size=1, max_size=4).map(scenario_of)


@given(small_scenarios)
def test_the_frontier_agrees_with_brute_force(scenario):
    packages = product(*(range(len(issue.options)) for issue in scenario.issues))
    scores = {scenario.scores(package) for package in packages}
    efficient = {
        one
        for one in scores
        if not any(other != one and other[0] >= one[0] and other[1] >= one[1] for other in scores)
    }

    found = frontier(scenario)

    assert [deal.scores for deal in found.deals] == sorted(efficient, reverse=True)
    assert all(scenario.scores(deal.package) == deal.scores for deal in found.deals)
    assert not found.is_approximate


def test_the_largest_frontier_is_thinned_but_keeps_its_ends():
    scenario = opposed(8, 50)

    found = frontier(scenario)

    assert found.is_approximate
    assert len(found.deals) == MOST_ON_THE_FRONTIER
    assert found.deals[0].scores[0] == scenario.best(0)
    assert found.deals[-1].scores[1] == scenario.best(1)
    assert all(scenario.scores(deal.package) == deal.scores for deal in found.deals)


def test_a_sample_of_a_small_case_is_every_package():
    assert {deal.package for deal in sample(opposed(2, 3), 9)} == set(product(range(3), repeat=2))


def test_a_sample_of_a_large_case_is_as_large_as_asked():
    assert len({deal.package for deal in sample(opposed(8, 50), 40)}) == 40
