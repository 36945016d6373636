from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.coaches import find_or_add_coach
from accounts.models import Coach
from calls.metering import log_calls
from calls.models import Lane, ModelCall
from matches.lease import lease_on
from playbooks.versions import save_texts
from players.model import Call, CallOutcome
from tests.making import client_of, page, play, start
from tests.screening import staff_client
from tests.support.stand_in import failure

URL = "/admin/operations/"


@pytest.fixture
def figures(db):
    member, _ = find_or_add_coach("staff@example.com")
    member.is_staff = True
    member.save()

    def read():
        rows = page(client_of(member).get(URL)).select("#content tr")
        return {row.th.text: row.td.text for row in reversed(rows)}

    return read


@pytest.mark.parametrize("who", ["owner", "stranger"])
def test_only_staff_see_the_operations_page(request, who):
    answer = request.getfixturevalue(who).get(URL, follow=True)
    assert answer.redirect_chain
    assert "Matches running" not in answer.text


def test_a_new_site_shows_zeros(figures):
    shown = figures()
    assert (shown["Calls"], shown["Latency"], shown["Void"]) == ("0", "none yet", "0")


def test_running_matches_are_told_apart_by_what_they_wait_for(figures, agent, rival):
    start(agent)
    with lease_on(start(rival).pk) as lease:
        with lease.writing(held_until=timezone.now() + timedelta(minutes=1)):
            pass
        shown = figures()

    assert shown["Matches running"] == "2"
    assert shown["Waiting for a worker"] == shown["Waiting for the rate limit"] == "1"


def test_latency_leaves_out_errors_and_calls_older_than_a_day(figures):
    log_calls([Call("", CallOutcome.LEGAL, 500)], Lane.PLAY, "match")
    ModelCall.objects.update(made_at=timezone.now() - timedelta(hours=25))
    calls = [Call("", CallOutcome.LEGAL, seconds) for seconds in range(1, 99)]
    calls += [Call("", CallOutcome.ILLEGAL, 99), Call("", CallOutcome.ILLEGAL, 100)]
    log_calls([*calls, Call("", CallOutcome.ERROR, 600)], Lane.PLAY, "match")

    shown = figures()
    assert shown["Latency"] == "mean 50.50 s, p95 95.00 s"
    assert (shown["Calls"], shown["Errors"], shown["Illegal replies"]) == ("101", "1", "2")


def test_tokens_a_match_are_averaged_over_finished_matches(figures, agent, gemini):
    play(agent, seed=1)
    play(agent, seed=2)
    tokens = sum(call.input_tokens + call.output_tokens for call in ModelCall.objects.all())
    gemini.respond = lambda request: failure(403)
    play(agent)

    shown = figures()
    assert shown["Deal"] == f"2 finished, {tokens // 2:,} tokens a match"
    assert shown["Tokens today"] == f"{tokens:,}"
    assert shown["Void"] == "1: Gemini refused the key in GEMINI_API_KEY."


def test_spend_is_charted_by_day_game_kind_and_coach_for_one_model_at_a_time(
    figures, agent, gemini, settings
):
    settings.DAILY_BUDGET_USD = 0
    settings.ENGINE = replace(settings.ENGINE, prices=(100, 100))
    play(agent)
    dollars = sum(ModelCall.objects.values_list("dollars", flat=True))
    first = settings.ENGINE.model_name
    labels = [f"{timezone.now():%a %d %b}", "Deal", "Play matches", "ann@example.com"]

    def charted(query=""):
        rows = page(staff_client().get(URL + query)).select(".charts")[0].select("tr")
        return {row.th.text: row.td.text.split(",")[0] for row in rows}

    assert {charted()[label] for label in labels} == {f"${dollars:.3f}"} != {"$0.000"}
    settings.ENGINE = replace(settings.ENGINE, gemini_model="other", prices=(1000, 1000))
    assert figures()["Calls"] == "0"
    play(agent, "mole")
    assert "Deal" not in charted() and "Mole" in charted()
    assert {charted(f"?model={first}")[label] for label in labels} == {f"${dollars:.3f}"}


def test_new_coaches_are_followed_to_a_second_version_and_a_second_day(figures, agent, rival):
    Coach.objects.filter(pk=agent.owner_id).update(joined_at=timezone.now() - timedelta(days=2))
    save_texts(rival, {"deal": "Hold out."})
    shown = figures()
    assert (shown["Saved a second version"], shown["Came back on a later day"]) == (
        "1 of 3",
        "1 of 1",
    )
