"""What each hint of the path gains on the practice bots, in setups that no lesson uses."""

from argparse import ArgumentParser
from itertools import islice

from bench.margins import with_margin
from players.lessons import AGENTS_SEAT
from referee.catalog import all_games, load_game
from referee.game import Game
from referee.lessons import Lesson
from tests.support.lessons import attempt, has_moved, seeds_in_role, stages

FIRST_SEED = 500_000
"""The hints and their setups were chosen on seeds under 20,000."""


def row(game: Game, lesson: Lesson, before: str, after: str, matches: int, first: int) -> str:
    pairs = (
        [attempt(game, lesson, seed, playbook) for playbook in (before, after)]
        for seed in seeds_in_role(game, lesson, first)
    )
    # An agent that is out before its first move shows nothing of its playbook.
    counted = islice((pair for pair in pairs if has_moved(pair[0])), matches)
    credits = [[game.aim.of(each.result, AGENTS_SEAT) for each in pair] for pair in counted]
    old, new = zip(*credits, strict=True)
    gain = with_margin([hinted - plain for plain, hinted in credits], "+")
    return f"  {lesson.rival:8} {lesson.role:5} {with_margin(old)}  {with_margin(new)}  {gain}"


def main() -> None:
    keys = [game.key for game in all_games() if game.path]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=keys, default=keys)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    for game in map(load_game, options.games):
        print(f"{game.title} by the aim: before the hint, after it, and the gain (95% intervals)")
        for stage in stages(game):
            print(row(game, *stage, options.matches, options.first_seed), flush=True)


if __name__ == "__main__":
    main()
