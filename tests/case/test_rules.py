import json

import pytest

from case import GAME
from case.shipped import SHIPPED
from referee.bargaining.frontier import frontier
from referee.bargaining.scenario import Scenario
from referee.fold import fold
from referee.moves import IllegalMove, parse
from referee.position import Position
from referee.shapes import BadSetup
from referee.views import of_kind

SALARY = {"name": "Salary", "options": ["50", "55", "60"], "points": [[0, 20, 40], [30, 15, 0]]}
START = {"name": "Start", "options": ["May", "June"], "points": [[-50, 10], [20, 0]]}
SETUP = {"issues": [SALARY, START], "walk_away": [10, 5], "first": 0, "move_limit": 4}
ACCEPT, SPEAK, WALK = ({"action": action} for action in ("accept", "speak", "walk"))


def propose(*package):
    return {"action": "propose", "package": list(package)}


def after(first, second, /, **setup):
    *_, (position, _) = fold(GAME.rules, 1, SETUP | setup, [first, second])
    return position


def test_a_deal_scores_each_side_its_own_points_and_has_no_winner():
    result = after([propose(1, 1)], [ACCEPT]).result
    assert (result.scores, result.winners, result.agreed) == ((30, 15), (), True)


def test_a_share_runs_from_the_walk_away_to_the_best_package():
    result = after([propose(1, 1)], [ACCEPT]).result
    assert result.shares == pytest.approx((20 / 40, 10 / 45))
    assert GAME.aim.of(result, 0) == 0.75


def test_a_share_is_never_below_minus_one():
    result = after([propose(0, 0)], [ACCEPT]).result
    assert result.shares == (-1, 1)
    assert [GAME.aim.of(result, seat) for seat in (0, 1)] == [0, 1]


def test_a_share_is_zero_if_nothing_beats_walking_away():
    assert after([propose(0, 0)], [ACCEPT], walk_away=[50, 5]).result.shares[0] == 0


@pytest.mark.parametrize("last", [WALK, SPEAK, propose(0, 0)])
def test_a_last_move_that_is_no_acceptance_scores_the_walk_aways(last):
    result = after([propose(2, 1), SPEAK], [SPEAK, last]).result
    assert (result.scores, result.shares, result.agreed) == ((10, 5), (0, 0), False)


def test_a_proposal_stands_after_its_side_has_only_spoken():
    position = after([propose(2, 1), SPEAK], [propose(0, 0), ACCEPT])
    assert position.result.scores == (50, 0)
    assert GAME.bargaining.agreement(position.events) == (2, 1)


def test_nobody_may_accept_before_the_other_side_has_proposed():
    ask = after([propose(2, 1)], [SPEAK]).asks[0]
    with pytest.raises(IllegalMove, match="only once the other side has proposed"):
        parse(ask, ACCEPT)


@pytest.mark.parametrize("package", [[3, 0], [0], [0, 0, 0], [-1, 0], [True, 0]])
def test_a_package_has_one_option_of_each_issue(package):
    with pytest.raises(IllegalMove):
        parse(after([], []).asks[0], propose(*package))


def test_the_default_move_is_the_last_proposal_or_else_the_best_package():
    events = after([propose(1, 1), None], [None]).events
    assert [each["package"] for each in of_kind(events, "propose")] == [[1, 1], [0, 0], [1, 1]]


def test_the_public_events_hold_no_score():
    events = after([propose(1, 1)], [ACCEPT], walk_away=[10, 5]).events
    public = json.dumps([event.as_json() for event in events if not event.is_secret])
    assert not any(word in public for word in ("points", "score", "share", "walk_away"))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"issues": []}, "1 to 8"),
        ({"issues": [SALARY] * 9}, "1 to 8"),
        ({"issues": [SALARY | {"options": ["50"]}]}, "2 to 50"),
        ({"issues": [SALARY | {"options": ["a", "A ", "b"]}]}, "a name of its own"),
        ({"issues": [SALARY | {"points": [[0, 1, 100_001], [0, 0, 0]]}]}, "100,000"),
        ({"issues": [START, SALARY | {"points": [[0, 1], [0, 1]]}]}, "issue 2"),
        ({"walk_away": [1]}, "walk_away"),
        ({"first": 2}, "first"),
        ({"move_limit": 21}, "4 to 20"),
        ({"story": "x" * 2001}, "2,000"),
        ({"roles": [{"name": "A"}, {"name": "B", "brief": 7}]}, "brief"),
    ],
)
def test_a_bad_setup_is_refused_by_name(change, named):
    with pytest.raises(BadSetup, match=named):
        Position.opening(GAME.rules, 1, SETUP | change)


@pytest.mark.parametrize("setup", SHIPPED.values(), ids=SHIPPED)
def test_a_shipped_case_has_deals_that_beat_both_walk_aways(setup):
    scenario = Scenario.from_setup(setup)
    assert scenario.as_setup() == setup
    assert any(
        scenario.share(0, one) > 0.2 and scenario.share(1, other) > 0.2
        for (one, other), _ in frontier(scenario).deals
    )
