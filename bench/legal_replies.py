"""How often a local model's first reply is a legal move. House agents fill every seat.

python -m bench.legal_replies --url http://127.0.0.1:8080 --model NAME --matches 2
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from players.engines import EngineSettings, engine_for
from players.model import CallOutcome, ModelUnavailable
from players.retry_policy import RetryPolicy
from players.seating import table_with_house
from players.table import Table
from players.turn import Decision, Engine
from referee.catalog import GAME_KEYS, load_game
from referee.events import NOT_TOLD
from referee.game import Game
from referee.moves import NoMove
from referee.phrases import counted
from referee.position import Position

# A server on a CPU takes the seats of a vote one after another.
TIMEOUT = 600


def play(game: Game, engine: Engine, seed: int, *, transcript: bool) -> list[Decision]:
    opening = game.opening(seed)
    table = table_with_house(game, opening)
    decisions: list[Decision] = []
    shown = 0
    for made, position in table.play(engine, opening):
        decisions += made.values()
        if transcript:
            print(*_lines(table, position, shown), sep="\n", flush=True)
            shown = len(position.events)
    return decisions


def _lines(table: Table, position: Position, start: int) -> list[str]:
    lines = []
    for event in position.events[start:]:
        if event.kind in NOT_TOLD:
            lines.append(f"    {event.as_json()}")
        else:
            lines.append(f"{table.game.describe(event, table.names)} {event.say}".strip())
    return lines


def report(game: Game, decisions: Sequence[Decision]) -> str:
    replies = [[c for c in made.calls if c.outcome != CallOutcome.ERROR] for made in decisions]
    legal = sum(first.outcome == CallOutcome.LEGAL for first, *_ in replies)
    defaults = sum(isinstance(made.answer, NoMove) for made in decisions)
    return (
        f"{game.title}: {legal} of {len(decisions)} replies legal at the first try "
        f"({legal / len(decisions):.1%}), {counted(defaults, 'default move')}"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--matches", type=int, default=1, help="of each game")
    parser.add_argument("--game", choices=GAME_KEYS, help="only this game")
    parser.add_argument("--seed", type=int, default=1, help="of the first match")
    parser.add_argument("--transcripts", action="store_true")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be 1 or more")

    settings = EngineSettings(
        local_url=options.url,
        local_model=options.model,
        timeout=TIMEOUT,
        retry_policy=RetryPolicy(30),
    )
    engine, seeds = engine_for(settings), range(options.seed, options.seed + options.matches)
    for game in map(load_game, [options.game] if options.game else GAME_KEYS):
        matches = [play(game, engine, seed, transcript=options.transcripts) for seed in seeds]
        print(report(game, [made for match in matches for made in match]), flush=True)


if __name__ == "__main__":
    try:
        main()
    except ModelUnavailable as error:
        sys.exit(str(error))
