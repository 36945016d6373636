"""The games that a shared test is run on, where it is about a part that a game may leave out."""

import pytest

from referee.catalog import all_games


def games_with(part):
    """Return the games whose attribute of that name is set."""
    return [game for game in all_games() if getattr(game, part)]


def for_games_with(part):
    return pytest.mark.parametrize("game", games_with(part), ids=lambda game: game.key)
