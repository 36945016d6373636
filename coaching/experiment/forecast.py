"""What a trial is likely to cost, before it starts."""

from math import ceil

from coaching.experiment.scores import MEASURES, Measure, NoPoints
from coaching.experiment.seating import sides
from referee.game import Game

# Median pairs to a verdict in bench/trials.py, by the sides played and the measure, at a gap of
# 20 points of win rate or a tenth of the span of points.
MEDIAN_PAIRS: dict[tuple[int, Measure], int] = {
    (2, "aim"): 28,
    (2, "wins"): 33,
    (1, "aim"): 93,
    (1, "wins"): 82,
    (2, "points"): 63,
}
# No game that the bench plays has one side and points. Half the matches need twice the pairs.
MEDIAN_PAIRS[1, "points"] = 2 * MEDIAN_PAIRS[2, "points"]
# By `manage.py trial case`, between the starter playbook and Pip's, whose shares are 20 apart.
MEDIAN_PAIRS_BY_SHARE = 48


def measures(game: Game) -> tuple[Measure, ...]:
    if not game.has_winner:
        return ("aim",)
    return MEASURES if game.point_span else ("aim", "wins")


def calls_per_pair(game: Game) -> int:
    """Return a pair's typical calls. A long match or a bad reply costs more."""
    return game.calls_per_pair or 2 * len(sides(game.opening(0))) * game.formats[0].calls


def pairs_likely_needed(game: Game, measure: Measure) -> int:
    """Return the pairs to a verdict if one version is clearly better. Raises NoPoints."""
    if measure not in measures(game):
        raise NoPoints(game.title)
    if not game.has_winner:
        return MEDIAN_PAIRS_BY_SHARE
    return MEDIAN_PAIRS[len(sides(game.opening(0))), measure]


def days_likely_needed(game: Game, measure: Measure, calls_a_day: int) -> int:
    return ceil(pairs_likely_needed(game, measure) * calls_per_pair(game) / calls_a_day)
