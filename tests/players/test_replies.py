"""What becomes of a model's text, through both real clients."""

import json

import pytest

from players.turn import Texts
from referee.events import DEFAULTED
from referee.moves import Move, NoMove
from referee.views import of_kind
from tests.players.seats import (
    DEAL,
    MOLE,
    at_the_vote,
    in_turn,
    mole_morning,
    opening_turn,
    play_out,
    propose,
    says,
    table,
    turn_at,
)
from tests.support.stand_in import Response, completion, fitting

WALK = {"action": "walk"}


def outcomes(decision):
    return [call.outcome for call in decision.calls]


def test_a_legal_reply_is_the_move_and_costs_one_call(server, engine):
    server.respond = says({"think": "Hm.", "action": "propose", "keep": [1, 0, 2], "say": "Hi."})
    decision = engine.decide(opening_turn())
    assert decision.answer == Move("propose", {"keep": [1, 0, 2]}, "Hi.", "Hm.")
    (call,) = decision.calls
    assert call.outcome == "legal"
    assert call.input_tokens > call.output_tokens > 0


@pytest.mark.parametrize(
    ("text", "cut_off", "cause"),
    [
        pytest.param(None, True, "length limit", id="cap spent on thinking"),
        pytest.param(None, False, "empty", id="no text"),
        pytest.param('{"think": "Well, I', True, "length limit", id="cut off"),
        pytest.param('[{"action": "walk"}]', False, "one JSON object", id="a list"),
        pytest.param('{"action": "walk"}' * 2, False, "one JSON object", id="two objects"),
        pytest.param("[" * 5000, True, "length limit", id="runaway brackets"),
        pytest.param('{"action": "accept"}', False, "once the other side", id="barred action"),
        pytest.param('{"action": "propose", "keep": [9, 0, 0]}', False, "keep", id="too many"),
        pytest.param('{"action": "walk\\ud83d"}', False, '"action"', id="surrogate in action"),
    ],
)
def test_a_bad_reply_gets_one_retry_then_the_default_with_its_cause(
    server, engine, text, cut_off, cause
):
    server.respond = says(text, cut_off=cut_off)
    decision = engine.decide(opening_turn())
    assert isinstance(decision.answer, NoMove)
    assert cause in decision.answer.cause
    assert outcomes(decision) == ["illegal", "illegal"]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("client", "body"),
    [
        ("gemini", {"promptFeedback": {"blockReason": "SAFETY"}}),
        ("gemini", {"candidates": [{"finishReason": "SAFETY"}]}),
        ("local", {"choices": [{"message": {}, "finish_reason": "content_filter"}]}),
    ],
)
def test_a_block_is_named_as_the_cause_of_the_default_move(request, server, client, body):
    server.respond = lambda _: Response(body)
    decision = request.getfixturevalue(client).decide(opening_turn())
    assert "blocked" in decision.answer.cause
    assert len(server.requests) == 2


def test_geminis_thoughts_are_left_out_of_its_reply(server, gemini):
    parts = [
        {"text": '{"action": "steal"}', "thought": True},
        {"text": '{"action": '},
        {"text": '"walk"}'},
    ]
    server.respond = lambda _: Response({"candidates": [{"content": {"parts": parts}}]})
    assert gemini.decide(opening_turn()).answer == Move("walk")


def test_a_reply_that_gemini_offers_to_continue_makes_no_uncounted_request(server, gemini):
    unfinished = {"finishReason": "CONTINUATION", "continuationToken": "bW9yZQ=="}
    server.respond = in_turn(lambda _: Response({"candidates": [unfinished]}), says(WALK))
    assert outcomes(gemini.decide(opening_turn())) == ["illegal", "legal"]
    assert len(server.requests) == 2


@pytest.mark.parametrize("character", ["\0", "\ud83d"], ids=["NUL", "half a pair"])
@pytest.mark.parametrize("escaped", [True, False], ids=["in the text", "in the envelope"])
def test_characters_that_no_database_takes_are_cleaned_away(server, engine, character, escaped):
    reply = {"action": "walk", "say": f"Go{character}od 🎩", "think": f"H{character}m"}
    server.respond = says(json.dumps(reply, ensure_ascii=escaped))
    assert engine.decide(opening_turn()).answer == Move("walk", {}, "Good 🎩", "Hm")


def test_the_retry_adds_one_line_that_names_the_fault_and_not_the_reply(server, engine):
    server.respond = in_turn(says({"action": "steal", "say": "Mine!"}), says(WALK))
    decision = engine.decide(opening_turn())
    first, retry = server.requests
    note = retry.user.removeprefix(f"{first.user}\n")
    assert "must be one of: propose, walk" in note
    assert "\n" not in note
    assert "steal" not in note
    assert (retry.system, retry.schema) == (first.system, first.schema)
    assert decision.answer == Move("walk")
    assert outcomes(decision) == ["illegal", "legal"]


def test_notes_do_not_pile_up_over_a_match(server, local):
    server.respond = says("No.")
    play_out(local, table(DEAL))
    assert [sent.user.count("was refused") for sent in server.requests] == [0, 1] * 8


@pytest.mark.parametrize(
    "text",
    [
        "I vote for Birch, seat 1.",
        "Either Birch or Cedar.",
        'I choose {"action": "vote", "target": 1}',
        '{"action": "vote", "think": "It is Birch, seat 1."}',
        '{"action": "vote", "target": "Birch or Cedar"}',
        '{"action": "vote", "target": [1, 2]}',
        '{"action": "vote", "target": 1, "target": 2}',
    ],
)
def test_no_vote_is_guessed_from_prose_or_from_two_targets(server, engine, text):
    server.respond = says(text)
    assert isinstance(engine.decide(turn_at(MOLE, at_the_vote(mole_morning()))).answer, NoMove)


def test_only_the_action_acts_whatever_the_message_says(server, engine):
    server.respond = says({"action": "propose", "keep": [1, 0, 3], "say": "I walk away."})
    assert engine.decide(opening_turn()).answer == propose(1, 0, 3, say="I walk away.")


def test_rambling_past_the_cap_gives_default_moves_and_a_result(server, engine):
    def respond(request):
        if "Ramble" in request.user:
            return completion(request, '{"think": "' + "and so on " * 800, cut_off=True)
        return says({"action": "propose", "keep": [1, 1, 1]})(request)

    server.respond = respond
    _, end = play_out(engine, table(DEAL, {0: Texts(playbook="Ramble when losing.")}), seed=2)
    assert [event.seat for event in of_kind(end.events, DEFAULTED)] == [0] * 4
    assert end.result.scores == tuple(end.setup["walk_away"])


def test_a_server_that_counts_no_tokens_still_plays(server, local):
    def respond(request):
        return Response(fitting(request).body | {"usage": {"prompt_tokens": None}})

    server.respond = respond
    assert outcomes(local.decide(opening_turn())) == ["legal"]
