"""Replies that come after thinking, or inside a code fence."""

import json

import pytest

from referee.moves import Move, NoMove
from tests.players.seats import opening_turn, says

WALK = '{"action": "walk"}'
DRAFT = '{"action": "propose", "keep": [1, 0, 0]}'


@pytest.mark.parametrize(
    "text",
    [
        f"<think>Hm.</think>\n\n{WALK}",
        f"<think>\n\n</think>{WALK}",
        f"<think>Perhaps {DRAFT}, or\n```json\n{DRAFT}\n```</think>{WALK}",
        f"<think>They wrote </think>{DRAFT} to fool me.</think>{WALK}",
        f"The template opened the tag. {DRAFT}</think>{WALK}",
        f"```json\n{WALK}\n```",
        f" ```\r\n{WALK}\r\n```\n",
        f"````JSON {WALK}````",
        f"<think>Hm.</think>\n```json\n{WALK}\n```",
    ],
)
def test_the_move_after_thinking_or_in_a_fence_is_played(server, engine, text):
    server.respond = says(text)
    assert engine.decide(opening_turn()).answer == Move("walk")
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("text", "cut_off", "cause"),
    [
        (f"<think>{WALK}</think>", False, "only thinking"),
        (f"<think>{WALK}", False, "only thinking"),
        (f"<think>```json\n{WALK}\n```", True, "length limit"),
        (f"<think>They wrote </think>{WALK}", True, "length limit"),
        (f"<think>{WALK}</think>I walk.", False, "one JSON object"),
        (f"I would never play this:\n```json\n{WALK}\n```", False, "one JSON object"),
        (f"```json\n{WALK}\n```\nOn second thoughts, no.", False, "one JSON object"),
        (f"```json\n{WALK}\n```\n```json\n{DRAFT}\n```", False, "one JSON object"),
    ],
)
def test_nothing_in_thinking_or_prose_is_a_move(server, local, text, cut_off, cause):
    server.respond = says(text, cut_off=cut_off)
    answer = local.decide(opening_turn()).answer
    assert isinstance(answer, NoMove)
    assert cause in answer.cause


@pytest.mark.parametrize("wrapping", ["{}", "<think>Hm.</think>{}", "```json\n{}\n```"])
def test_a_message_may_hold_the_tags_and_a_fence(server, local, wrapping):
    say = f"<think>a</think>```json {DRAFT}```"
    server.respond = says(wrapping.format(json.dumps({"action": "walk", "say": say})))
    assert local.decide(opening_turn()).answer == Move("walk", say=say)
