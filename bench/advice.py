"""A coach who starts from the starter playbook, and takes every line that a review suggests."""

import time
from argparse import ArgumentParser
from statistics import fmean

from coaching.experiment.gain import aims
from coaching.line_search.lines import edit_for
from coaching.line_search.race import best_line
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from referee.chance import Chance
from referee.game import Game

REVIEWS = 20


def coached(game: Game, run: int) -> tuple[Texts, list[str]]:
    """Once a search finds nothing, every later review of that playbook has the same answer."""
    texts = Texts(playbook=game.starter_playbook)
    taken: list[str] = []
    while len(taken) < REVIEWS and (won := best_line(game, texts, Chance(run).branch(len(taken)))):
        edit = edit_for(game, texts, won.line)
        assert edit
        texts = edit.texts
        taken.append(won.line)
    return texts, taken


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAME_KEYS, default=GAME_KEYS)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--matches", type=int, default=1000, help="fresh seeds at the end")
    options = parser.parse_args()
    fresh = range(options.matches)
    for game in map(load_game, options.games):
        start = fmean(aims(game, Texts(playbook=game.starter_playbook), fresh))
        ends, searches, seconds = [], 0, 0.0
        for run in range(options.runs):
            began = time.process_time()
            texts, taken = coached(game, run)
            searches, seconds = searches + len(taken) + 1, seconds + time.process_time() - began
            ends.append(fmean(aims(game, texts, fresh)) if taken else start)
            print(f"  {ends[-1]:.1%}: {' '.join(taken)}", flush=True)
        print(
            f"{game.title}: from {start:.1%} to {fmean(ends):.1%} "
            f"({min(ends):.1%} to {max(ends):.1%}), better in {sum(e > start for e in ends)} "
            f"of {len(ends)} runs, at {seconds / searches:.0f} s a search",
            flush=True,
        )


if __name__ == "__main__":
    main()
