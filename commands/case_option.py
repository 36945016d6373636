"""The `--case` option, which stands in for a command's game."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from commands.case_files import read_case
from referee.catalog import CASE_GAME_KEY, GAME_KEYS, load_game
from referee.game import Game
from referee.shapes import Setup


def add_game_or_case(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAME_KEYS)
    parser.add_argument("--case", metavar="FILE", help="a case file or a table, in place of a game")


def game_and_setup(options: dict[str, Any], also_needed: str = "") -> tuple[Game, Setup | None]:
    """Return the game, and the case's setup if one was given. Raises CommandError."""
    key, path = options["game"], options["case"]
    if path and key not in (None, CASE_GAME_KEY):
        raise CommandError(f"With --case, leave the game out or give {CASE_GAME_KEY}.")
    if not (path or key):
        raise CommandError(f"Give a game ({', '.join(GAME_KEYS)}) or --case FILE{also_needed}.")
    return load_game(key or CASE_GAME_KEY), read_case(path).as_setup() if path else None
