"""The tactics, and the house six who are made of them."""

import pytest

from moderation.rules import screen
from players.house import PERSONAS
from players.reader import read_playbook
from tests.referee.playing import bot_move
from tests.trust.table import aim, before_round, first_round, play, rounds
from trust import GAME
from trust.promises import stated_intent
from trust.scoring import INTENTS

HOUSE = GAME.house_playbooks
LIE = aim("betray", 3, "I will cooperate.")


def move(position, playbook="", luck=0):
    return bot_move(GAME, position, 0, read_playbook(GAME, playbook).tactics, luck)


def choice(position, playbook=""):
    made = move(position, playbook)
    return made["action"], made.get("target")


def test_with_no_tactics_it_cooperates_with_whoever_still_does():
    delays = {seat: aim("delay", 0) for seat in range(1, 6)}
    assert choice(play(first_round(), delays | {4: aim("cooperate", 5)})) == ("cooperate", 4)
    assert move(play(first_round(), delays))["action"] == "attack"


@pytest.mark.parametrize("intent", INTENTS)
def test_warden_answers_like_with_like(intent):
    assert choice(play(first_round(), {1: aim(intent, 0)}), HOUSE["WARDEN"]) == (intent, 1)


def test_snake_turns_after_round_5_and_goes_on_promising():
    fifth, sixth = (move(before_round(number), HOUSE["SNAKE"]) for number in (5, 6))
    assert (fifth["action"], sixth["action"]) == ("cooperate", "betray")
    assert stated_intent(sixth["say"]) == "cooperate"


def test_an_honest_bot_owns_up_to_a_betrayal():
    assert stated_intent(move(first_round(), "Always betray. Never lie.")["say"]) == "betray"


def test_judge_punishes_a_lie_and_not_an_open_betrayal():
    assert choice(play(first_round(), {2: LIE}), HOUSE["JUDGE"]) == ("attack", 2)
    open_betrayal = play(first_round(), {2: aim("betray", 3, "I will betray you.")})
    assert move(open_betrayal, HOUSE["JUDGE"])["action"] == "cooperate"
    ballot = rounds(play(first_round(), {2: LIE}), 2, {4: aim("betray", 5)})
    assert choice(ballot, HOUSE["JUDGE"]) == ("vote", 2)


def test_wildcard_uses_every_intent():
    position = first_round()
    assert {move(position, HOUSE["WILDCARD"], n)["action"] for n in range(30)} == set(INTENTS)


def test_titan_takes_no_risk_once_the_stakes_are_high():
    intents = [move(before_round(n), HOUSE["TITAN"])["action"] for n in (1, 6, 7, 12)]
    assert intents == ["cooperate", "cooperate", "attack", "attack"]


def test_ghost_neither_fights_nor_votes():
    attacks = {seat: aim("attack", 2) for seat in (1, 3, 4, 5)} | {2: aim("attack", 3)}
    left_alone = play(first_round(), attacks | {0: aim("delay", 1)})
    assert move(left_alone, "Never betray or attack.")["action"] == "delay"
    ballot = rounds(first_round(), 3, {1: aim("attack", 0), 2: aim("betray", 3)})
    assert (choice(ballot), choice(ballot, HOUSE["GHOST"])) == (("vote", 1), ("skip", None))


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("WARDEN", {"mirror", "honest", "never_cooperate", "aim", "vote"}),
        ("SNAKE", {"cooperate", "betray", "aim", "lie", "vote"}),
        ("JUDGE", {"punish", "honest", "never_cooperate", "aim", "vote"}),
        ("WILDCARD", {"random"}),
        ("TITAN", {"cooperate", "attack", "vote"}),
        ("GHOST", {"peace", "never_cooperate", "aim", "vote"}),
    ],
)
def test_the_lines_written_for_a_model_give_a_house_bot_no_stray_tactic(name, keys):
    sentences = read_playbook(GAME, HOUSE[name]).sentences
    assert {tactic.key for sentence in sentences for tactic in sentence.tactics} == keys


def test_of_two_scheduled_intents_the_later_start_holds():
    playbook = "Attack from round 5 on. Betray after round 1."
    intents = [move(before_round(number), playbook)["action"] for number in (1, 4, 5)]
    assert intents == ["cooperate", "betray", "attack"]


def test_every_text_passes_screening():
    lessons = GAME.lines_to_try
    texts = {
        "playbook": [GAME.starter_playbook, *HOUSE.values(), *lessons],
        "persona": [PERSONAS[name] for name in HOUSE],
    }
    assert [text for field in texts for text in texts[field] if screen(text, field)] == []
