import time
from dataclasses import replace

import pytest
from django.db import connection
from django.utils.crypto import salted_hmac
from genai_prices import Usage, calc_price
from genai_prices.data_snapshot import get_snapshot

from accounts.allowance import lab_calls_left, matches_left
from accounts.models import Allowance
from calls.budget import (
    BudgetHeld,
    BudgetSpent,
    add_spend,
    check_budget,
    costs_today,
)
from calls.costs import Cost, likely_match
from calls.models import ModelCall, WorkSpend
from coaching.tasks import run_job
from config.environment import daily_budgets
from matches.ending import void
from matches.exhibitions import schedule_exhibition
from matches.models import Match
from players.engines import EngineSettings
from players.prices import SHORT_PROMPT, price_of
from referee.catalog import load_game
from tests.coaching.lab.working import start_rematches
from tests.making import finish, make_agent, page, play, start
from tests.players.seats import NAMES
from tests.support.stand_in import Response, completion, failure, fitting

pytestmark = pytest.mark.django_db
GEMINI = EngineSettings(gemini_api_key="k")
DEAL, MAFIA = (load_game(key).formats[0] for key in ("deal", "mafia"))


def dollars_spent():
    return sum(cost.dollars for cost in costs_today().values())


def thinking(tokens):
    def respond(request):
        body = fitting(request).body
        body["usageMetadata"]["thoughtsTokenCount"] = tokens
        return Response(body)

    return respond


@pytest.mark.parametrize("tokens", [1, SHORT_PROMPT, 250_000])
def test_each_gemini_model_is_priced_as_the_list_prices_it(tokens):
    (google,) = (each for each in get_snapshot().providers if each.id == "google")
    for name in (model.id for model in google.models if model.is_match(model.id)):
        listed = calc_price(
            Usage(input_tokens=tokens, output_tokens=70), name, provider_id="google"
        )
        ours = price_of(replace(GEMINI, gemini_model=name), tokens, 70)
        assert ours == pytest.approx(float(listed.total_price))


def test_a_call_is_priced_from_the_list_or_from_the_settings():
    assert price_of(GEMINI, 2000, 100) == pytest.approx(0.00085)
    assert price_of(replace(GEMINI, prices=(1, 10)), 2000, 100) == pytest.approx(0.003)
    assert price_of(replace(GEMINI, gemini_model="gemini-unheard-of"), 1, 1) is None
    assert (
        price_of(EngineSettings(local_url="http://127.0.0.1:1", local_model="gpt-4o"), 1, 1) is None
    )


def test_a_match_costs_the_day_just_what_the_provider_counted(agent, gemini):
    play(agent, "mole")
    billed = gemini.bill(0.30, 2.50)
    assert dollars_spent() == pytest.approx(billed)
    assert sum(ModelCall.objects.values_list("dollars", flat=True)) == pytest.approx(billed)
    assert WorkSpend.objects.get(coach_id=agent.owner_id).dollars == pytest.approx(billed)


@pytest.mark.parametrize(
    ("usage", "dollars"),
    [
        pytest.param(
            {"total_tokens": 2500, "completion_tokens_details": {"reasoning_tokens": 400}},
            0.007,
            id="reasoning within",
        ),
        pytest.param(
            {"total_tokens": 2900, "completion_tokens_details": {"reasoning_tokens": 400}},
            0.011,
            id="reasoning outside",
        ),
        pytest.param(
            {"completion_tokens_details": {"reasoning_tokens": 900}}, 0.016, id="no total"
        ),
        ({"cost": 0.029}, 0.029),
        ({"cost_in_usd_ticks": 290_000_000}, 0.029),
        (
            {"cost": 0.001, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.02}},
            0.021,
        ),
        ({"cost": 0}, 0.007),
        ({"cost": {"currency": "EUR"}}, 0.007),
    ],
)
def test_a_hosted_call_costs_all_its_tokens_or_what_the_server_says(agent, hosted, usage, dollars):
    usage = {"prompt_tokens": 2000, "completion_tokens": 500, **usage}
    hosted.respond = lambda request: Response(fitting(request).body | {"usage": usage})
    play(agent)
    assert dollars_spent() == pytest.approx(dollars * len(hosted.requests))
    assert ModelCall.objects.first().dollars == pytest.approx(dollars)


@pytest.mark.parametrize("model", [GEMINI.gemini_model, "gemini-unheard-of"])
def test_with_no_budget_set_a_day_stops_at_about_five_dollars(
    agent, gemini, settings, monkeypatch, model
):
    monkeypatch.delenv("DAILY_BUDGET_USD", raising=False)
    monkeypatch.delenv("DAILY_TOKEN_BUDGET", raising=False)
    settings.ENGINE, gemini.respond = replace(settings.ENGINE, gemini_model=model), thinking(50_000)
    settings.DAILY_BUDGET_USD, settings.DAILY_TOKEN_BUDGET = daily_budgets(settings.ENGINE)
    agent.owner.plan.matches_a_day = 100
    with pytest.raises(BudgetSpent):
        for seed in range(100):
            play(agent, seed=seed)
    assert 3.5 < gemini.bill(0.30, 2.50) <= 5.15


def test_tags_on_one_mailbox_are_separate_accounts_with_one_allowance():
    emails = ("z@example.com", "z+1@example.com", "z+2+a@example.com", "z@example.org")
    agents = [make_agent(name, email) for name, email in zip(NAMES, emails, strict=False)]
    start(agents[1])
    assert len({agent.owner for agent in agents}) == 4
    assert [matches_left(agent.owner).left for agent in agents] == [9, 9, 9, 10]
    stored = salted_hmac("allowance", emails[0], algorithm="sha256").hexdigest()
    assert Allowance.objects.get().holder == stored


def test_with_one_token_left_no_match_starts_and_the_button_says_so(agent, owner, gemini, settings):
    settings.DAILY_TOKEN_BUDGET = 1_000_000
    add_spend("play", Cost(999_999))
    with pytest.raises(BudgetSpent):
        start(agent, "mafia")
    assert (matches_left(agent.owner).left, Match.objects.count()) == (10, 0)
    assert page(owner.get("/dashboard/")).select_one(".next button").has_attr("disabled")


def test_a_running_match_holds_its_likely_cost_until_it_ends(agent, rival, gemini, settings):
    settings.DAILY_BUDGET_USD = 1.5 * likely_match(MAFIA).dollars
    first = start(agent, "mafia")
    with pytest.raises(BudgetHeld):
        start(rival, "mafia")
    void(first, "Stopped.")
    assert start(rival, "mafia").is_running


def test_every_call_is_counted_before_it_goes(agent, gemini, settings):
    settings.DAILY_BUDGET_USD, shortfalls = 1, []

    def watch(execute, sql, *more):
        if "INSERT INTO matches_storedmove" in sql.replace('"', ""):
            shortfalls.append(gemini.bill(0.30, 2.50) - dollars_spent())
        return execute(sql, *more)

    with connection.execute_wrapper(watch):
        play(agent, "mole")
    assert len(shortfalls) > 10 and max(shortfalls) < 0


def test_a_call_that_timed_out_counts_unlike_one_that_was_refused(agent, gemini, settings):
    settings.ENGINE = replace(settings.ENGINE, timeout=0.4)
    gemini.respond = lambda request: time.sleep(0.5) or fitting(request)
    assert play(agent).is_void
    timed_out = dollars_spent()
    assert timed_out > price_of(GEMINI, 1000, 400)
    gemini.respond = lambda request: failure(429)
    assert play(agent).is_void
    assert dollars_spent() == pytest.approx(timed_out)


def test_a_match_that_runs_far_past_its_reservation_is_stopped_at_the_cap(agent, gemini, settings):
    settings.DAILY_BUDGET_USD, gemini.respond = 0.05, thinking(2000)
    match = play(agent, "mole")
    assert match.is_void and "budget" in match.void_reason
    assert 0.5 * 0.05 < gemini.bill(0.30, 2.50) <= 1.05 * 0.05
    assert matches_left(agent.owner).left == 10


def test_the_likely_cost_rises_with_what_the_sites_model_really_costs(agent, gemini):
    usual, gemini.respond = likely_match(DEAL), thinking(20_000)
    play(agent)
    assert usual.dollars < likely_match(DEAL).dollars == pytest.approx(dollars_spent())


def test_background_work_and_guests_each_leave_half_of_the_money_to_play(gemini, settings):
    settings.DAILY_BUDGET_USD = 10
    add_spend("guests", Cost(0, 5))
    with pytest.raises(BudgetSpent):
        check_budget("guests")
    check_budget("background", Cost(0, 4.9))
    add_spend("background", Cost(0, 5))
    with pytest.raises(BudgetSpent):
        check_budget("play")


def test_a_background_match_waits_for_room_that_is_only_held(agent, gemini, settings):
    settings.DAILY_BUDGET_USD = likely_match(MAFIA).dollars + likely_match(DEAL).dollars / 2
    held = start(agent, "mafia")
    waiting = schedule_exhibition(
        load_game("deal"), replace(DEAL, tokens=(0, 0)), held.started_at, "background"
    )
    assert finish(waiting).is_running and not gemini.requests
    void(held, "Stopped.")
    Match.objects.update(wake_at=None)
    assert finish(waiting).is_finished


def test_lab_work_that_meets_the_cap_is_not_charged_to_the_coach(agent, gemini, settings):
    play(agent)
    job = start_rematches(agent)
    settings.DAILY_BUDGET_USD, calls = dollars_spent(), len(gemini.requests)
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.status, len(gemini.requests)) == ("failed", calls)
    assert lab_calls_left(agent.owner).left == agent.owner.plan.lab_calls_a_day


def test_a_retry_is_not_sent_past_the_cap(agent, gemini, settings):
    def cut_off(request):
        body = completion(request, None, cut_off=True).body
        body["usageMetadata"]["thoughtsTokenCount"] = 2048
        return Response(body)

    settings.DAILY_BUDGET_USD, gemini.respond = 1.01 * likely_match(DEAL).dollars, cut_off
    assert play(agent).is_void and len(gemini.requests) == 1
    assert gemini.bill(0.30, 2.50) == pytest.approx(dollars_spent())
    assert dollars_spent() < settings.DAILY_BUDGET_USD


def test_a_match_that_could_never_fit_is_not_promised_for_midnight(agent, gemini, settings):
    settings.DAILY_BUDGET_USD = 0.05
    with pytest.raises(BudgetSpent, match="more than this site's daily budget"):
        start(agent, "mafia")
