"""Whether a review ever calls a move a mistake, when its better move would have done worse."""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator

from coaching.evaluation.estimates import MOVES
from coaching.evaluation.judging import evaluate
from coaching.experiment.seating import seated
from players.turn import Texts
from referee.aim import CREDIT
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game
from referee.moves import parse
from referee.position import Position
from tests.support.house import steps_played

SEAT = 0


def _rank(game: Game, end: Position) -> tuple[float, float]:
    assert end.result
    return game.aim.of(end.result, SEAT), CREDIT[end.result.outcome(SEAT)]


def mistakes_in(game: Game, seed: int, moves: int) -> Iterator[bool]:
    """For each, whether the better move does worse when the match's own table plays it on."""
    playbooks = [game.starter_playbook, "", *game.house_playbooks.values()]
    texts, opening = Texts(playbook=playbooks[seed % len(playbooks)]), game.opening(seed)
    table = seated(game, opening, SEAT, "Subject", texts)
    steps = steps_played(table, opening)
    for point in evaluate(game, steps, SEAT, table.names, texts, moves).points:
        if point.better:
            position, answers = steps[point.step - 1]
            move = parse(position.asks[SEAT], point.better.move)
            other = steps_played(table, position.after({**answers, SEAT: move}))
            yield _rank(game, other[-1][0]) < _rank(game, steps[-1][0])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAME_KEYS, default=GAME_KEYS)
    parser.add_argument("--reviews", type=int, default=2000)
    parser.add_argument("--moves", type=int, default=MOVES, help="bots' moves for each review")
    options, wrong = parser.parse_args(), 0
    for game in map(load_game, options.games):
        began = time.process_time()
        found = [list(mistakes_in(game, seed, options.moves)) for seed in range(options.reviews)]
        seconds = (time.process_time() - began) / len(found)
        wrong += sum(map(sum, found))
        print(
            f"{game.title}: {len(found)} reviews at {seconds:.2f} s each, "
            f"{sum(map(bool, found))} with a mistake, {sum(map(len, found))} mistakes, "
            f"{sum(map(sum, found))} whose better move did worse",
            flush=True,
        )
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
