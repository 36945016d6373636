import pytest
from django.utils import timezone

from accounts.models import Plan
from calls.budget import GUESTS, add_spend, spent_today
from calls.costs import Cost
from calls.models import Lane
from matches import runner
from tests.api.playing import ok, refusal, stay_silent, stored

DEAL = {"game": "deal"}


def test_a_key_may_make_five_requests_a_second(wren, quill, settings, time_machine):
    settings.API_REQUESTS_A_SECOND = 5
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(5):
        ok(wren.get("/api/v1/me"))

    sixth = wren.get("/api/v1/me")
    assert refusal(sixth) == (429, "RATE_LIMITED")
    ok(quill.get("/api/v1/me"))
    time_machine.shift(int(sixth["Retry-After"]) + 0.01)
    ok(wren.get("/api/v1/me"))


@pytest.mark.parametrize("who", ["wren", "quill"])
def test_an_agent_has_its_plans_matches_a_day(request, who):
    caller = request.getfixturevalue(who)
    Plan.objects.update(matches_a_day=1)
    stay_silent(caller.start("deal").match)
    before = stored()

    for path in ("/api/v1/matches", "/api/v1/lobbies"):
        assert refusal(refused := caller.send(path, DEAL)) == (429, "ALLOWANCE_SPENT")
        assert 0 < int(refused["Retry-After"]) <= 24 * 3600 + 1
    assert stored() == before


@pytest.mark.parametrize("budget", [GUESTS, Lane.PLAY])
def test_guests_and_coaches_have_a_budget_each(wren, quill, gemini, settings, budget):
    settings.GUEST_TOKEN_BUDGET = settings.DAILY_TOKEN_BUDGET = 100_000
    add_spend(budget, Cost(100_000))
    stopped, free = (wren, quill) if budget == GUESTS else (quill, wren)

    assert refusal(stopped.send("/api/v1/matches", DEAL)) == (429, "BUDGET_SPENT")
    free.start("deal").take_turn()
    runner.run(free.match)

    spent = spent_today()
    assert spent.pop(budget) == 100_000
    assert [each for each, tokens in spent.items() if tokens] == [
        Lane.PLAY if budget == GUESTS else GUESTS
    ]
