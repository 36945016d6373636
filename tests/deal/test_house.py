from statistics import fmean

import pytest

from deal import GAME
from players.house import house_texts
from players.turn import Texts
from referee.chance import Chance
from tests.support.house import CREDIT, STONEWALL, STONEWALLERS, play
from tests.support.talk import HAGGLING, TALKS, WRITTEN_FOR, against, wins_with_a_deal, with_gains

pytestmark = pytest.mark.calibration

SEEDS = range(50)


def credit(results):
    return fmean(CREDIT[result.outcome(0)] for result in results)


def credit_if_nobody_ever_deals():
    """The walk-away values alone decide, which is even but for the luck of these seeds."""
    pairs = (GAME.rules.setup(Chance(seed))["walk_away"] for seed in SEEDS)
    return fmean((own > other) + (own == other) / 2 for own, other in pairs)


def test_the_house_runs_from_weak_to_strong():
    weak, middling, strong = (
        credit(play(GAME, seed, house_texts(GAME, name)) for seed in range(120))
        for name in ("Bramble", "Tally", "Vesper")
    )
    assert weak + 0.1 < middling < strong - 0.1


@pytest.mark.parametrize("manner", STONEWALLERS)
@pytest.mark.parametrize("name", GAME.house_playbooks)
def test_every_house_playbook_stays_about_even_with_an_opponent_who_never_concedes(name, manner):
    texts, engine = house_texts(GAME, name), STONEWALLERS[manner]
    results = [play(GAME, seed, texts, STONEWALL, engine) for seed in SEEDS]
    assert credit(results) > credit_if_nobody_ever_deals() - 0.12


@pytest.mark.parametrize("manner", STONEWALLERS)
def test_the_same_opponents_exploit_an_uncoached_bot(manner):
    results = [play(GAME, seed, Texts(), STONEWALL, STONEWALLERS[manner]) for seed in SEEDS]
    assert credit(results) < credit_if_nobody_ever_deals() - 0.2


@pytest.mark.parametrize(
    ("talk", "name", "least"),
    [("bluff", "Fizz", 0.15), ("truth", "Marlowe", 0.1), ("threat", "Bramble", 0.1)],
)
def test_words_gain_over_the_same_playbook_muted(talk, name, least):
    _, gains = with_gains(name, f"{HAGGLING} {TALKS[talk]}", range(150))
    assert fmean(gains) >= least


@pytest.mark.parametrize("name", GAME.house_playbooks)
def test_a_playbook_written_for_a_house_agent_often_beats_it_with_a_deal(name):
    assert fmean(wins_with_a_deal(against(name, WRITTEN_FOR[name], range(100)))) >= 0.35
