import re
from collections import Counter

import pytest

from deal.bot.hearing import Heard, heard
from mafia.bot.tactics import ROLE_SET
from moderation.rules import screen
from players.house import PERSONAS
from players.practice import PracticeEngine
from players.seating import table_with_house
from players.starters import PERSONA_TEMPLATES
from players.turn import Texts
from players.voice import WRITTEN_FOR, nearest_voice, voice_of
from referee.bots.speech import PLAIN
from referee.catalog import load_game
from referee.events import THOUGHT
from referee.hidden_roles.bot import hearing
from referee.hidden_roles.bot.arguments import EXPLANATIONS, PROTESTS
from referee.hidden_roles.bot.talk import FINDINGS, PUBLIC_REASONS
from referee.views import of_kind
from tests.referee.games import for_games_with
from trust.promises import stated_intent

GAMES_WITH_TACTICS = for_games_with("has_tactics")
VOICES = [PLAIN, *map(voice_of, WRITTEN_FOR)]


def events_of(game, texts, seed):
    opening = game.opening(seed)
    table = table_with_house(game, opening, {0: ("Quill", texts)})
    *_, (_, end) = table.play(PracticeEngine(), opening)
    return end.events


def lines_for(*acts):
    return [line for voice in VOICES for act in acts for line in voice.lines[act]]


def said(events, seat=0):
    return [event.say for event in events if event.seat == seat and event.say]


def thoughts(events, seats):
    return [event["think"] for event in of_kind(events, THOUGHT) if event.seat in seats]


def test_each_voice_has_lines_of_its_own_for_everything():
    assert all(voice.lines.keys() == PLAIN.lines.keys() for voice in VOICES)
    lines = Counter(line for voice in VOICES for own in voice.lines.values() for line in own)
    assert len(VOICES) == len(PERSONAS) + len(PERSONA_TEMPLATES) + 1
    assert max(lines.values()) == 1


def test_no_line_is_taken_for_a_promise_in_trust():
    lines = [line for voice in VOICES for own in voice.lines.values() for line in own]
    assert not [line for line in lines if stated_intent(line)]


def test_no_line_is_taken_for_a_claim_or_a_threat_in_deal():
    acts = ("offer", "concede", "revise", "demand", "hold", "defy", "dodge", "agree", "quit")
    assert [line for line in lines_for(*acts) if heard(line) != Heard()] == []


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (lines_for("accuse"), {"accused": (1,)}),
        (FINDINGS, {"accused": (1,)}),
        (lines_for("defend"), {"vouched": (1,)}),
        ((*lines_for("deny"), *PROTESTS), {"denies": True}),
        (EXPLANATIONS, {"gives_reason": True}),
        (lines_for("hedge", "rest"), {}),
        ([line for lines in PUBLIC_REASONS.values() for line in lines], {}),
    ],
)
def test_a_table_hears_each_line_as_it_is_meant_and_nothing_more(lines, meant):
    def heard_at_table(line):
        text = line.format(name="Ben", culprit="mafia", investigator="detective")
        return hearing.hear(text, 0, ("Ada", "Ben"), ROLE_SET)._replace(named=(), words=0)

    assert [line for line in lines if heard_at_table(line) != hearing.Heard(**meant)] == []


def test_every_line_passes_screening():
    for voice in VOICES:
        lines = [line.format(name="Pip") for own in voice.lines.values() for line in own]
        assert screen("\n".join(lines), "message") == []


@pytest.mark.parametrize(
    ("persona", "voices"),
    [
        ("A cold machine that speaks only in percentages.", {"Calculator", "Tally"}),
        ("sweet old granny who bakes and loves her roses", {"Bramble"}),
        ("A world-weary private eye.", {"Marlowe"}),
    ],
)
def test_a_custom_persona_takes_the_nearest_voice(persona, voices):
    assert nearest_voice(persona) in voices


def test_a_house_agent_that_the_reader_never_learned_is_nobodys_nearest_voice(monkeypatch):
    monkeypatch.setitem(WRITTEN_FOR, "A retired lighthouse keeper.", "Beacon")
    assert nearest_voice("A retired lighthouse keeper.") == "Beacon"
    assert nearest_voice("An old lighthouse keeper.") != "Beacon"


@GAMES_WITH_TACTICS
def test_two_personas_say_different_things(game):
    one, other = (
        {line for seed in range(3) for line in said(events_of(game, Texts(persona), seed))[:3]}
        for persona in (PERSONA_TEMPLATES["Martyr"], PERSONA_TEMPLATES["Chaos"])
    )
    assert one
    assert one.isdisjoint(other)


@GAMES_WITH_TACTICS
def test_no_bot_repeats_a_message_or_says_what_screening_would_withhold(game):
    for seed in range(4):
        events = events_of(game, Texts(playbook=game.starter_playbook), seed)
        for messages in (said(events, seat) for seat in range(game.seat_count())):
            assert len(set(messages)) == len(messages)
            assert screen("\n".join(messages), "message") == []


@GAMES_WITH_TACTICS
def test_a_quoted_line_is_said_once(game):
    texts = Texts(playbook="Say “Fortune favours the bold, my friends.”")
    matches = (said(events_of(game, texts, seed)) for seed in range(4))
    counts = {
        " ".join(own).count("Fortune favours the bold, my friends.") for own in matches if own
    }
    assert counts == {1}


def test_a_thought_names_the_line_that_was_followed_but_never_a_house_agents():
    deal = load_game("deal")
    events = events_of(deal, Texts(playbook="Be nice. Kick off by asking for 7."), seed=1)
    assert thoughts(events, [0])[0].endswith("Following “Kick off by asking for 7.”")
    assert thoughts(events, [1])
    assert not any(re.search("Following|“", thought) for thought in thoughts(events, [1]))


def test_a_house_agent_that_plays_a_former_version_of_its_playbooks_quotes_none():
    deal = load_game("deal")
    opening = deal.opening(1)
    former = Texts(PERSONAS["Pip"], "Keep every message short.", "Kick off by asking for 7.")
    table = table_with_house(deal, opening, {0: ("Pip", former)})
    *_, (_, end) = table.play(PracticeEngine(), opening)
    assert thoughts(end.events, [0])
    assert "Kick off" not in " ".join(thoughts(end.events, [0]))
