from dataclasses import replace
from itertools import product
from random import Random

import pytest

from referee.bargaining.better_deal import better_deal
from referee.bargaining.scenario import SEATS, Issue, Scenario


def random_scenario(rng):
    """Its points are few, so that many packages tie."""

    def issue(number, size):
        points = tuple(tuple(rng.randint(-2, 4) for _ in range(size)) for _ in SEATS)
        return Issue(f"Issue {number}", tuple(map(str, range(size))), points)

    issues = tuple(issue(n, rng.randint(2, 4)) for n in range(rng.randint(1, 4)))
    return Scenario(issues, (rng.randint(-2, 6), rng.randint(-2, 6)))


def packages(scenario):
    return list(product(*(range(len(issue.options)) for issue in scenario.issues)))


@pytest.mark.parametrize("seed", range(3))
def test_the_better_deal_agrees_with_brute_force(seed):
    rng, found = Random(seed), 0
    for scenario in (random_scenario(rng) for _ in range(40)):
        scores = {package: scenario.scores(package) for package in packages(scenario)}
        spans = [max(1, scenario.best(seat) - scenario.walk_away[seat]) for seat in SEATS]
        for agreed in rng.choices(list(scores), k=8):
            gains = {
                package: sorted((own[s] - scores[agreed][s]) / spans[s] for s in SEATS)
                for package, own in scores.items()
            }
            betters = [gain for gain in gains.values() if gain[0] >= 0 and gain[1] > 0]
            better = better_deal(scenario, agreed)
            assert gains.get(better) == max(betters, default=None)
            if better:
                found += 1
                # No change that it makes could be left out for the same scores.
                mixtures = set(product(*zip(agreed, better, strict=True)))
                assert [each for each in mixtures if scores[each] == scores[better]] == [better]
    assert found > 100


def test_the_better_deal_is_the_same_if_one_roles_points_are_all_larger():
    rng = Random(0)
    for scenario in (random_scenario(rng) for _ in range(60)):
        if any(scenario.best(seat) <= scenario.walk_away[seat] for seat in SEATS):
            continue
        issues = tuple(
            replace(each, points=(each.points[0], tuple(1000 * n for n in each.points[1])))
            for each in scenario.issues
        )
        scaled = Scenario(issues, (scenario.walk_away[0], 1000 * scenario.walk_away[1]))
        for agreed in packages(scenario)[:10]:
            assert better_deal(scaled, agreed) == better_deal(scenario, agreed)
