"""A model's message as the other players and the spectators get it. Ash is the speaker."""

import pytest

from tests.players.seats import opening_turn, says


def move_with(server, engine, **words):
    server.respond = says({"action": "propose", "keep": [1, 0, 0], **words})
    return engine.decide(opening_turn()).answer


@pytest.mark.parametrize(
    "say",
    [
        "Ash: I want the **books**.",
        "**Ash:** I want the books.",
        "**Ash**: I *want* the ***books***.",
        '"Ash" (seat 0): "I want the books."',
        "ASH: **I want *the* books.**",
    ],
)
def test_a_message_loses_its_speakers_name_and_its_stars(server, local, say):
    assert move_with(server, local, say=say).say == "I want the books."


@pytest.mark.parametrize(
    "say",
    [
        "That is 2 * 3, or 2*3*4, or 2 * 3 * 4, or 2**3 and 3**2.",
        "Birch: you are bluffing.",
        "Ashley: who is that?",
        "Ash wants one thing: books.",
        "Ash: 2 books, Birch: the rest.",
        "A five* deal, f**k it. ***",
        '"Fair" is my_middle_name',
    ],
)
def test_ordinary_text_is_left_as_it_came(server, local, say):
    assert move_with(server, local, say=say).say == say


def test_a_thought_loses_its_stars_too(server, local):
    assert move_with(server, local, think="Hold **firm**.").think == "Hold firm."
