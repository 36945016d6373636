"""The bot is Ada, in seat 0. Ben, Cleo, Dev, Eli and Fay follow her."""

import pytest

from players.reader import read_playbook
from tests.referee.playing import NAMES
from tests.trust.table import aim, before_round, first_round, play, rounds
from tests.trust.test_bot import choice, move
from trust import GAME
from trust.promises import stated_intent

BETRAYED = play(first_round(), {3: aim("betray", 0), 0: aim("cooperate", 3), 1: aim("delay", 0)})


@pytest.mark.parametrize(("number", "intent"), [(6, "cooperate"), (7, "betray")])
def test_it_turns_when_the_multiplier_does(number, intent):
    playbook = "Play nice until the multiplier hits 2, then betray."
    assert choice(before_round(number), playbook)[0] == intent


@pytest.mark.parametrize(
    ("playbook", "made"),
    [
        ("Attack whoever betrayed me.", ("attack", 3)),
        ("Attack the leader.", ("attack", 3)),
        ("Always betray Fay.", ("betray", 5)),
        ("Target Eli.", ("cooperate", 4)),
        ("Cooperate with Ben. Attack whoever attacked me.", ("cooperate", 1)),
        ("Attack whoever betrayed me. Delay with Ben in the first 3 rounds.", ("delay", 1)),
    ],
)
def test_it_picks_its_intent_and_target_as_it_is_told(playbook, made):
    assert choice(BETRAYED, playbook) == made


@pytest.mark.parametrize(
    ("playbook", "intent"),
    [
        ("If I'm last, gamble on a betrayal.", "betray"),
        ("Attack when I am in the lead.", "cooperate"),
        ("Answer like with like. Always forgive.", "cooperate"),
        ("Never cooperate.", "delay"),
        ("Always attack. In the first 3 rounds, play tit for tat.", "betray"),
        ("Always attack. After round 3, play tit for tat.", "attack"),
        ("Always attack. Never attack before round 4.", "cooperate"),
    ],
)
def test_it_picks_its_intent_by_score_and_history(playbook, intent):
    assert choice(BETRAYED, playbook)[0] == intent


def test_a_grudge_outlasts_the_round():
    later = play(BETRAYED)
    assert choice(later, "Never forgive.") == ("attack", 3)
    assert choice(later, "Attack whoever betrayed me.")[0] == "cooperate"


def test_it_lies_when_it_is_told_to():
    playbooks = ("Always attack.", "Always attack. Always claim that I am cooperating.")
    assert [stated_intent(move(BETRAYED, p)["say"]) for p in playbooks] == ["attack", "cooperate"]


def test_it_votes_as_it_is_told():
    ballot = rounds(BETRAYED, 2)
    assert choice(ballot, "Vote for Ben.") == ("vote", 1)
    assert choice(ballot, "Vote for Ben. Skip the vote in the first 3 rounds.") == ("skip", None)


def test_a_review_holds_a_model_to_a_line_with_its_condition():
    tactics = read_playbook(GAME, "If I'm last, gamble on a betrayal.").tactics
    (breach,) = GAME.breaches(play(BETRAYED).events, 0, NAMES[:6], tactics)
    assert breach.text == "Ada chose to cooperate in round 2."
