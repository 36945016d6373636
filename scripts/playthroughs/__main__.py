"""Writes the playthroughs that are missing, and checks the others."""

import sys
from argparse import ArgumentParser

from referee.catalog import all_games
from scripts.playthroughs.files import ROOT, RulesChanged, path_of, write_if_missing


def main() -> int:
    ArgumentParser(description=__doc__).parse_args()
    status = 0
    for game in all_games():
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
