"""What Gemini and OpenAI-compatible servers are known to send, and what each is taken to mean."""

from datetime import UTC, datetime

import pytest
import time_machine

from players.engines import engine_for
from players.model import QuotaSpent
from referee.moves import Move
from tests.players.seats import in_turn, opening_turn, settings_for
from tests.players.test_outages import refusal
from tests.support.stand_in import (
    Response,
    completion,
    failure,
    fitting,
    quota_failure,
    spending_cap_failure,
)


def error(status, **fields):
    return Response({"error": {"message": "Failed.", **fields}}, status)


@pytest.mark.parametrize(
    ("client", "response", "words"),
    [
        ("gemini", failure(402), "no credit"),
        ("gemini", failure(429, "Your prepayment credits are depleted."), "no credit"),
        ("gemini", failure(400, "User location is not supported for the API use."), "region"),
        ("gemini", failure(400, "Thinking level LOW is not supported."), "GEMINI_THINKING_LEVEL"),
        ("gemini", failure(400, "max_output_tokens is too large."), "MODEL_MAX_TOKENS"),
        ("gemini", Response({"candidates": [{"finishReason": "PUP_LIMITED_DISABLED"}]}), "Policy"),
        ("local", Response({"error": "Unauthorized"}, 401), "valid key in LOCAL_MODEL_KEY"),
        ("local", failure(402), "no credit"),
        ("local", error(200, code=402), "no credit"),
        ("local", error(429, code="insufficient_quota"), "no credit"),
        ("local", failure(400, '"tiny" does not support thinking'), "LOCAL_MODEL_REASONING"),
        ("local", Response({"message": "Over the maximum context length."}, 400), "too long"),
        ("local", Response(b"<html>", 405), "HTTP 405"),
    ],
)
def test_a_refusal_has_its_own_sentence_and_is_not_retried(
    request, server, client, response, words
):
    server.respond = lambda _: response
    assert words in str(refusal(request.getfixturevalue(client)))
    assert len(server.requests) == 1


def test_a_latest_alias_is_named_as_the_cause_of_a_404(server):
    server.respond = lambda _: failure(404)
    engine = engine_for(settings_for("gemini", server.url, gemini_model="gemini-flash-latest"))
    assert "has no -latest aliases" in str(refusal(engine))


@pytest.mark.parametrize(
    ("client", "response"),
    [
        ("gemini", failure(499, "The operation was cancelled.")),
        ("gemini", quota_failure("Minute")),
        ("local", failure(499)),
        ("local", error(200, code=502)),
        ("local", Response({"choices": [{"message": {}, "finish_reason": "error"}]})),
    ],
)
def test_trouble_that_passes_is_tried_again(request, server, client, response):
    server.respond = in_turn(lambda _: response, fitting)
    decision = request.getfixturevalue(client).decide(opening_turn())
    assert [call.outcome for call in decision.calls] == ["error", "legal"]


@pytest.mark.parametrize(
    ("now", "reset"),
    [
        pytest.param("2027-01-15 20:00", "2027-01-16 08:00", id="winter"),
        pytest.param("2027-07-15 02:00", "2027-07-15 07:00", id="summer"),
        pytest.param("2027-03-14 09:00", "2027-03-15 07:00", id="clocks go forward"),
        pytest.param("2027-01-15 08:01", "2027-01-15 08:10", id="just after the reset"),
    ],
)
def test_a_daily_quota_lasts_until_pacific_midnight_whatever_delay_it_names(
    server, gemini, now, reset
):
    server.respond = lambda _: quota_failure("Day")
    with time_machine.travel(f"{now} +0000"):
        spent = refusal(gemini)
    assert isinstance(spent, QuotaSpent)
    assert spent.until == datetime.fromisoformat(reset).replace(tzinfo=UTC)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("now", "reset"),
    [
        ("2027-02-15 20:00", "2027-03-01 08:00"),
        ("2027-03-02 20:00", "2027-04-01 07:00"),
        ("2028-01-01 02:00", "2028-01-01 08:00"),
        ("2028-01-01 08:01", "2028-01-01 08:10"),
    ],
)
def test_a_monthly_spending_cap_is_not_retried_and_lasts_the_pacific_month(
    server, gemini, now, reset
):
    server.respond = lambda _: spending_cap_failure()
    with time_machine.travel(f"{now} +0000"):
        spent = refusal(gemini)
    assert spent.until == datetime.fromisoformat(reset).replace(tzinfo=UTC)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "response",
    [
        error(403, code=403, metadata={"reasons": ["violence"], "flagged_input": "Kill."}),
        error(400, code="content_filter"),
        error(400, code="invalid_prompt", message="Flagged. See /docs/guides/reasoning"),
        Response({"choices": [{"message": {"content": None, "refusal": "I cannot."}}]}),
    ],
)
def test_a_filter_that_refuses_one_prompt_is_a_bad_reply_and_no_outage(server, local, response):
    server.respond = lambda _: response
    assert "blocked" in local.decide(opening_turn()).answer.cause


def test_content_in_parts_is_read_without_its_thinking(server, local):
    def respond(request):
        text = fitting(request).body["choices"][0]["message"]["content"]
        parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": text}]
        return completion(request, parts)

    server.respond = respond
    assert isinstance(local.decide(opening_turn()).answer, Move)


def test_a_server_that_wants_the_caps_newer_name_gets_it_from_then_on(server):
    wrong = failure(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    server.respond = lambda request: wrong if "max_tokens" in request.body else fitting(request)
    engine = engine_for(settings_for("local", server.url, max_tokens=77))
    assert all(isinstance(engine.decide(opening_turn()).answer, Move) for _ in range(2))
    assert [sent.body.get("max_completion_tokens") for sent in server.requests] == [None, 77, 77]
