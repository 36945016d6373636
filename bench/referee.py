"""The referee's time for one move: parsing it, the step, and its events."""

import json
import time

from players.practice import PracticeEngine
from players.seating import table_with_house
from referee.catalog import all_games
from referee.game import Game
from referee.match_file import MatchFile

MATCHES = 500
TARGET_MICROSECONDS = 100


def bot_match(game: Game, seed: int) -> MatchFile:
    opening = game.opening(seed)
    table = table_with_house(game, opening)
    steps = [
        {seat: decision.answer for seat, decision in decisions.items()}
        for decisions, _ in table.play(PracticeEngine(), opening)
    ]
    return MatchFile.of_steps(game, seed, opening.setup, steps)


def main() -> None:
    for game in all_games():
        files = [bot_match(game, seed) for seed in range(MATCHES)]
        moves = sum(len(own) for file in files for own in file.moves)
        started = time.process_time()
        for file in files:
            file.final_position()
        refereed = time.process_time()
        for file in files:
            json.loads(json.dumps(file.as_json()))
        ratio = (refereed - started) / (time.process_time() - refereed)
        print(
            f"{game.title}: {(refereed - started) / moves * 1e6:.0f} µs a move over {moves} moves "
            f"(target {TARGET_MICROSECONDS}), {ratio:.1f} × a JSON round trip of the same files"
        )


if __name__ == "__main__":
    main()
