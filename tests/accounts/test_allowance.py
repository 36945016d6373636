from datetime import UTC, datetime

import pytest
import time_machine

from accounts.allowance import AllowanceSpent, charge_match, give_back, matches_left, refund
from accounts.links import issue_token
from accounts.models import Allowance, Plan, SignInLink
from accounts.tasks import tidy

EVENING = datetime(2030, 3, 1, 23, 59, tzinfo=UTC)
MORNING = datetime(2030, 3, 2, 0, 1, tzinfo=UTC)


def test_the_eleventh_match_of_a_day_is_refused_until_midnight_utc(agent):
    with time_machine.travel(EVENING, tick=False):
        for _ in range(10):
            charge_match(agent.owner)
        with pytest.raises(AllowanceSpent, match="midnight UTC"):
            charge_match(agent.owner)
        assert matches_left(agent.owner).resets_at == datetime(2030, 3, 2, tzinfo=UTC)
    with time_machine.travel(MORNING):
        assert matches_left(agent.owner).left == 10


def test_a_refund_goes_to_the_day_that_was_charged(agent):
    with time_machine.travel(EVENING, tick=False):
        charge = charge_match(agent.owner)
    with time_machine.travel(MORNING):
        charge_match(agent.owner)
        refund(charge)
        assert matches_left(agent.owner).left == 9


def test_only_three_matches_a_day_are_given_back(agent):
    assert [give_back(charge_match(agent.owner)) for _ in range(4)] == [True, True, True, False]
    assert matches_left(agent.owner).left == 9


def test_the_limit_is_the_plans(agent, rival):
    agent.owner.plan = Plan.objects.create(name="Larger", matches_a_day=25)
    charge_match(agent.owner)
    assert (matches_left(agent.owner).left, matches_left(rival.owner).left) == (24, 10)


def test_tidying_removes_only_what_has_run_out(agent):
    with time_machine.travel(datetime(2030, 2, 1, tzinfo=UTC)):
        charge_match(agent.owner)
        issue_token("old@example.com")
    with time_machine.travel(MORNING):
        charge_match(agent.owner)
        issue_token("new@example.com")
        tidy()
    assert Allowance.objects.get().day == MORNING.date()
    assert SignInLink.objects.get().email == "new@example.com"
