from dataclasses import replace

import pytest

from coaching.experiment.forecast import (
    calls_per_pair,
    days_likely_needed,
    measures,
    pairs_likely_needed,
)
from coaching.experiment.rehearsal import rehearse
from coaching.experiment.scores import NoPoints
from referee.catalog import all_games, load_game
from tests.referee.games import for_games_with

DEAL, MOLE = load_game("deal"), load_game("mole")


def test_the_bots_find_deals_whole_span_of_points():
    assert rehearse(DEAL).point_span == DEAL.point_span == 10


@for_games_with("calls_per_pair")
def test_what_a_game_declares_for_trials_is_near_what_its_bots_measure(game):
    measured = rehearse(game)
    assert game.calls_per_pair == pytest.approx(measured.calls_per_pair, rel=0.4)
    assert (game.point_span or 0) == pytest.approx(measured.point_span or 0, rel=0.4)


def test_only_a_game_with_scores_may_go_by_points():
    assert (measures(DEAL), measures(MOLE)) == (("aim", "wins", "points"), ("aim", "wins"))
    with pytest.raises(NoPoints, match="Mole"):
        pairs_likely_needed(MOLE, "points")


@pytest.mark.parametrize(
    ("game", "measure", "calls_a_day", "days"),
    [
        (DEAL, "wins", 330, 1),
        (DEAL, "wins", 329, 2),
        (DEAL, "wins", 100, 4),
        (DEAL, "points", 100, 7),
        (MOLE, "wins", 100, 9),
    ],
)
def test_the_days_cover_the_likely_calls_with_none_to_spare(game, measure, calls_a_day, days):
    """Deal is likely to take 33 pairs by wins and 63 by points, and Mole takes 82."""
    assert days_likely_needed(replace(game, calls_per_pair=10), measure, calls_a_day) == days


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_measure_of_every_game_takes_more_than_a_day_at_one_pair_a_day(game):
    for measure in measures(game):
        assert days_likely_needed(game, measure, calls_per_pair(game)) > 1
