from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.allowance import matches_left
from calls.budget import BudgetSpent, add_spend, check_budget, spent_today, still_reserved
from calls.costs import Cost
from calls.metering import ask_once
from calls.models import Lane, ModelCall
from matches.models import Match
from players.model import Prompt
from tests.making import finish, play_as_worker, start, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _a_million_tokens(settings):
    settings.DAILY_TOKEN_BUDGET = 1_000_000


def test_over_the_budget_play_refuses_kindly_and_charges_nothing(agent, owner, gemini):
    add_spend(Lane.PLAY, Cost(1_000_000))

    shown = text_of(owner.post(f"/agents/{agent.slug}/play/deal/", follow=True))

    assert "Nothing was charged to you" in shown
    assert matches_left(agent.owner).left == 10
    assert not Match.objects.exists()


def test_a_running_match_may_be_rejoined_and_finished_just_over_the_budget(agent, gemini):
    match = start(agent)
    add_spend(Lane.PLAY, Cost(1_000_000))
    assert start(agent) == match
    assert finish(match).is_finished


def test_every_call_of_a_match_is_logged_and_counted_against_the_budget(agent, gemini):
    match = play_as_worker(agent, "mole")

    calls = ModelCall.objects.filter(match_id=match.pk)
    assert calls.count() == len(gemini.requests)
    assert spent_today() == {"play": sum(c.input_tokens + c.output_tokens for c in calls)}
    assert not any(cost.tokens for cost in still_reserved().values())


def test_background_work_stops_at_half_the_budget_and_play_goes_on(gemini):
    add_spend(Lane.BACKGROUND, Cost(499_999))
    check_budget(Lane.BACKGROUND)
    add_spend(Lane.BACKGROUND, Cost(1))

    check_budget(Lane.PLAY)
    with pytest.raises(BudgetSpent):
        check_budget(Lane.BACKGROUND)


def test_the_budget_is_whole_again_the_next_day(agent, gemini):
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        add_spend(Lane.PLAY, Cost(1_000_000))
    assert start(agent).is_running


def test_practice_bots_play_whatever_was_spent(agent):
    add_spend(Lane.PLAY, Cost(1_000_000))
    assert play_as_worker(agent).is_finished


def test_a_single_question_is_not_sent_over_the_budget(gemini):
    add_spend(Lane.PLAY, Cost(1_000_000))
    with pytest.raises(BudgetSpent):
        ask_once(Prompt("Be brief.", "Well?", {"type": "object"}), Lane.PLAY, "screening")
    assert gemini.requests == []
