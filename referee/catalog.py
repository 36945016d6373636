"""The games, by name. Each package exposes its `GAME`."""

from importlib import import_module

from referee.game import Game

GAME_KEYS = (
    "deal",
    "mole",
    "mafia",
    "murder",
    "trust",
    "case",
)
"""In the order in which the site lists them, and goes through them where it takes each in turn."""

INTRO_GAME_KEY = "deal"
"""A newcomer's first match, and the game that a page opens at if none is asked for."""
DAILY_GAME_KEY = "deal"
CASE_GAME_KEY = "case"
"""The game whose setup is a scenario that an organiser wrote."""
DEFAULT_GAME_KEYS = ("deal", "mole")
"""The dashboard's quick buttons, a new agent's autoplay, and the doctor's matches."""


class UnknownGame(LookupError):
    def __init__(self) -> None:
        super().__init__(f"the game must be one of: {', '.join(GAME_KEYS)}")


def load_game(key: object) -> Game:
    if key not in GAME_KEYS:
        raise UnknownGame
    game: Game = import_module(str(key)).GAME
    return game


def all_games() -> list[Game]:
    return [load_game(key) for key in GAME_KEYS]


def games_with_winners() -> list[Game]:
    """Return the games of the ladder, the path, challenges and all else that counts wins."""
    return [game for game in all_games() if game.has_winner]
