"""Writes the playthroughs that are missing, and checks the others."""

import sys
from argparse import ArgumentParser

from referee.catalog import GAME_KEYS, all_games, load_game
from referee.game import Game
from scripts.playthroughs.files import ROOT, RulesChanged, path_of, write_if_missing


def _games_with_playthroughs() -> list[Game]:
    return [game for game in all_games() if path_of(game, game.formats[0]).parent.exists()]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "game", nargs="?", choices=GAME_KEYS, help="only this game, even if it has none yet"
    )
    key = parser.parse_args().game
    status = 0
    for game in [load_game(key)] if key else _games_with_playthroughs():
        for game_format in game.formats:
            path = path_of(game, game_format).relative_to(ROOT)
            try:
                print(f"{path}: {'written' if write_if_missing(game, game_format) else 'holds'}")
            except RulesChanged as error:
                print(f"{path}: not overwritten. {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
