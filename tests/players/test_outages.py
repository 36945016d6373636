"""A model that is busy, down or misconfigured."""

import threading
import time
import traceback
from dataclasses import replace

import pytest

from players.engines import engine_for
from players.model import ModelUnavailable
from players.model_engine import ModelEngine
from players.retry_policy import RetryPolicy
from players.turn import Texts
from referee.moves import Move
from tests.players.seats import KEY, in_turn, opening_turn, says, settings_for
from tests.support.stand_in import Response, StandIn, failure, fitting

SHORT_DEADLINE = RetryPolicy(deadline=0.1, first_wait=0.01, longest_wait=0.02)


def refusal(engine, turn=None):
    with pytest.raises(ModelUnavailable) as raised:
        engine.decide(turn or opening_turn())
    return raised.value


def too_many_requests(seconds):
    """Each provider's way of naming a delay."""
    retry_info = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{seconds}s"}

    def respond(request):
        if request.is_gemini:
            return failure(429, details=[retry_info])
        return Response({}, 429, {"Retry-After": str(seconds)})

    return respond


@pytest.mark.parametrize(("client", "delay"), [("gemini", 0.3), ("local", 1)])
@pytest.mark.slow
def test_the_delay_that_a_429_names_is_respected(request, server, client, delay):
    server.respond = in_turn(too_many_requests(delay), fitting)
    decision = request.getfixturevalue(client).decide(opening_turn())
    refused, served = server.requests
    assert served.arrived - refused.arrived >= delay
    assert [call.outcome for call in decision.calls] == ["error", "legal"]


def test_a_delay_past_the_deadline_is_not_waited_for(server, engine):
    server.respond = too_many_requests(3600)
    assert "HTTP 429" in str(refusal(engine))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "trouble",
    [failure(500), failure(408), Response(b"Bad gateway", 502), Response(b"<html>"), Response(3)],
    ids=["500", "408", "502 in plain text", "200 in HTML", "200 with no envelope"],
)
def test_an_outage_does_not_use_up_the_retry_for_a_bad_reply(server, engine, trouble):
    server.respond = in_turn(lambda _: trouble, says("No."), lambda _: trouble, fitting)
    decision = engine.decide(opening_turn())
    assert isinstance(decision.answer, Move)
    assert [call.outcome for call in decision.calls] == ["error", "illegal", "error", "legal"]


def test_503_for_ever_ends_at_the_deadline_with_every_call_counted(server, engine):
    server.respond = lambda _: failure(503)
    started = time.monotonic()
    error = refusal(ModelEngine(engine.model, SHORT_DEADLINE))
    assert time.monotonic() - started >= SHORT_DEADLINE.deadline
    assert str(error) == "The model stayed busy or down (HTTP 503)."
    assert [call.outcome for call in error.calls] == ["error"] * len(server.requests)


def test_backoff_doubles_up_to_a_ceiling():
    retry_policy = RetryPolicy(first_wait=1, longest_wait=10)
    for failures, most in [(0, 1), (1, 2), (3, 8), (4, 10), (5000, 10)]:
        assert most / 2 <= retry_policy.wait(failures) <= most


@pytest.mark.parametrize("kind", ["gemini", "local"])
def test_a_connection_that_never_answers_ends_at_the_deadline(kind):
    over = threading.Event()

    def hang(request):
        over.wait(30)
        return fitting(request)

    with StandIn() as silent:
        silent.respond = hang
        settings = settings_for(kind, silent.url, timeout=0.05, retry_policy=SHORT_DEADLINE)
        try:
            assert "Timeout" in str(refusal(engine_for(settings)))
        finally:
            over.set()


@pytest.mark.parametrize("kind", ["gemini", "local"])
def test_blank_keep_alive_lines_do_not_put_off_the_timeout(server, kind):
    server.respond = lambda request: replace(fitting(request), blank_lines=300)
    error = refusal(
        engine_for(settings_for(kind, server.url, timeout=0.2, retry_policy=SHORT_DEADLINE))
    )
    assert "ReadTimeout" in str(error)
    assert error.calls[0].input_tokens


def test_a_reply_that_follows_blank_lines_in_time_is_read(server, engine):
    server.respond = lambda request: replace(fitting(request), blank_lines=3)
    assert [call.outcome for call in engine.decide(opening_turn()).calls] == ["legal"]


@pytest.mark.parametrize(
    ("response", "sentence"),
    [
        (failure(400, "API key not valid."), "Gemini refused the key in GEMINI_API_KEY."),
        (failure(401), "Gemini refused the key in GEMINI_API_KEY."),
        (failure(403), "Gemini refused the key in GEMINI_API_KEY."),
        (failure(404), "Gemini has no model gemini-3.5-flash-lite, which GEMINI_MODEL names."),
        (failure(400), "Gemini refused the request with HTTP 400."),
    ],
)
def test_a_refusal_by_gemini_is_one_sentence_and_is_not_retried(server, gemini, response, sentence):
    server.respond = lambda _: response
    assert str(refusal(gemini)) == sentence
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (failure(404), "LOCAL_MODEL_URL refused tiny with HTTP 404."),
        (failure(400, "request exceeds the available context size"), "too long for the context"),
    ],
)
def test_a_refusal_by_a_local_server_is_named_and_is_not_retried(server, local, response, words):
    server.respond = lambda _: response
    assert words in str(refusal(local))
    assert len(server.requests) == 1


def test_a_key_pasted_with_a_curly_quote_is_named_and_never_sent(server):
    engine = engine_for(settings_for("gemini", server.url, gemini_api_key=f"{KEY}”"))
    assert "GEMINI_API_KEY" in str(refusal(engine))
    assert not server.requests


@pytest.mark.parametrize(
    ("kind", "setting"), [("gemini", "GOOGLE_GEMINI_BASE_URL"), ("local", "LOCAL_MODEL_URL")]
)
def test_an_address_without_a_scheme_is_named_and_is_not_retried(server, kind, setting):
    error = refusal(engine_for(settings_for(kind, server.url.removeprefix("http://"))))
    assert setting in str(error)
    assert len(error.calls) == 1


def test_an_error_that_quotes_the_prompt_stays_out_of_the_traceback(server, engine):
    playbook = "Feint with the hats."
    server.respond = lambda request: failure(400, request.user)
    error = refusal(engine, opening_turn(Texts(playbook=playbook)))
    assert playbook in server.requests[0].user
    assert playbook not in "".join(traceback.format_exception(error)) + repr(error.calls)
