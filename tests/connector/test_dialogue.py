import os
from contextlib import suppress

import pytest

from connector import reading
from connector.blocks import ARCHETYPES
from connector.dialogue import Dialogue, InputEnded, Prompt
from connector.reading import Reader
from connector.replies import Block
from players.house import PERSONAS

ACTION = '{"intent": "DELAY"}'


@pytest.fixture
def pipe():
    """A reader, and the file that feeds it."""
    out, into = os.pipe()
    reader = Reader(out)
    with os.fdopen(into, "wb", buffering=0) as agent:
        yield reader, agent
    while not reader.has_ended:
        reader.next(1)
    os.close(out)


def test_replies_are_cut_at_their_ends_and_not_at_line_breaks(pipe):
    reader, agent = pipe
    agent.write(b'```json\n{\n "say": "a \\" } b"\n}\n```\nLEAVE\r\n\n{"a": [1]}{"b": 2}')
    replies = [reader.next(30) for _ in range(4)]
    assert replies == ['{\n "say": "a \\" } b"\n}', "LEAVE", '{"a": [1]}', '{"b": 2}']


def test_a_missing_brace_does_not_swallow_the_next_reply(pipe, monkeypatch):
    monkeypatch.setattr(reading, "SECONDS_TO_FINISH_A_REPLY", 0)
    reader, agent = pipe
    agent.write(b'{"say": "hi"\n')
    while not (broken := reader.next(0.01)):
        pass
    agent.write(ACTION.encode())
    assert (broken, reader.next(30)) == ('{"say": "hi"', ACTION)


def test_passing_over_the_lobby_costs_no_action(pipe):
    reader, agent = pipe
    dialogue, action = Dialogue(reader), Prompt(Block.ACTION, [])
    dialogue.ask(Prompt(Block.LOBBY, []))
    dialogue.ask(action)
    agent.write(ACTION.encode())
    assert dialogue.reply_to(action, 30) == ACTION


def test_an_agent_that_passed_over_a_round_is_asked_again(pipe, capsys):
    reader, agent = pipe
    dialogue, second = Dialogue(reader, seconds_to_remind=0), Prompt(Block.ACTION, ["Round 2"])
    dialogue.ask(Prompt(Block.ACTION, ["Round 1"]))
    dialogue.ask(second)
    agent.write(ACTION.encode())
    assert dialogue.reply_to(second, 30) is None
    assert dialogue.reply_to(second, 0) is None
    assert capsys.readouterr().out.count("Round 2") == 2

    agent.write(ACTION.encode())
    assert dialogue.reply_to(second, 30) == ACTION


def test_a_last_reply_with_no_line_break_is_read_before_the_input_ends(pipe):
    reader, agent = pipe
    dialogue, choice, replies = Dialogue(reader), Prompt(Block.ELIMINATED, []), []
    dialogue.ask(choice)
    agent.write(b"SPECTATE")
    agent.close()
    with suppress(InputEnded):
        while True:
            replies.append(dialogue.reply_to(choice, 30))
    assert replies == ["SPECTATE"]


def test_every_house_agent_has_an_archetype():
    assert ARCHETYPES.keys() == PERSONAS.keys()
