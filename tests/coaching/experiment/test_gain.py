import random

import pytest

from coaching.experiment.gain import Gain, aims
from coaching.experiment.pairs import play_pair
from players.practice import PracticeEngine
from players.turn import Texts
from referee.catalog import all_games, load_game
from tests.coaching.line_search.playing import gain

DEAL = load_game("deal")
STARTER = Texts(playbook=DEAL.starter_playbook)


def test_giving_everything_away_is_a_clear_loss_and_stopping_is_the_same_gain():
    soft = Texts(playbook="Open by asking for 1 point. Concede 3 points each turn.")
    tough = Texts(playbook="Open by asking for 10 points. Concede 1 point each turn.")
    loss, back = gain(DEAL, tough, soft, range(30)), gain(DEAL, soft, tough, range(30))
    assert loss.mean < -loss.margin
    assert (back.mean, back.margin, back.seeds) == (-loss.mean, loss.margin, 30)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_equal_texts_gain_nothing_but_a_few_seeds_do_not_prove_it(game):
    texts = Texts(playbook=game.starter_playbook)
    found = gain(game, texts, texts, range(2))
    assert found.mean == 0
    assert found.margin > 0.5


def test_it_plays_the_matches_that_a_trial_would():
    for seed, aim in enumerate(aims(DEAL, STARTER, range(4))):
        runs = play_pair(DEAL, PracticeEngine(), seed, STARTER, STARTER, "Understudy").runs
        assert aim == sum(DEAL.aim.of(run.position.result, run.seat) for run in runs) / 4


@pytest.mark.parametrize(("won", "lost"), [(0.02, 0), (0.1, 0.1), (0.4, 0.2)])
def test_the_margin_holds_the_true_gain_about_19_times_in_20(won, lost):
    draws, held = random.Random(1), 0
    for _ in range(300):
        leads = draws.choices((1, -1, 0), (won, lost, 1 - won - lost), k=50)
        found = Gain.between([lead < 0 for lead in leads], [lead > 0 for lead in leads])
        held += abs(found.mean - (won - lost)) <= found.margin
    assert held >= 0.92 * 300
