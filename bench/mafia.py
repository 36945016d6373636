"""How Mafia goes among the house bots and on the stand-in, and how large its prompts are."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from players.local import LocalModel
from players.model_engine import ModelEngine
from players.practice import PracticeEngine
from players.prompt import build_prompt
from players.retry_policy import RetryPolicy
from players.seating import table_with_house
from players.table import Table
from players.turn import Engine
from referee.catalog import load_game
from referee.moves import SAY_LIMIT, Move
from referee.position import Position
from tests.support.stand_in import CHARACTERS_A_TOKEN, StandIn

GAME = load_game("mafia")


def prompt_tokens(table: Table, position: Position) -> list[int]:
    prompts = map(build_prompt, table.turns(position).values())
    return [len(prompt.system + prompt.user) // CHARACTERS_A_TOKEN for prompt in prompts]


def longest_match(position: Position) -> Iterator[Position]:
    """The doctor stops every attack, every vote is tied, and every message is at its limit."""
    while position.asks:
        yield position
        answers: dict[int, Move] = {}
        for seat, ask in position.asks.items():
            action = next(iter(ask.actions))
            if action == "speak":
                answers[seat] = Move(action, say="x" * SAY_LIMIT)
            elif action == "vote":
                answers[seat] = Move(action, {"target": (seat + 1) % len(position.seats)})
            else:
                town = [s for s, role in enumerate(position.setup["roles"]) if role == "citizen"]
                nights = sum(event.kind == "night" for event in position.events)
                answers[seat] = Move(action, {"target": town[nights % 2]})
        position = position.after(answers)


def report(engine: Engine, matches: int) -> None:
    sides: Counter[str] = Counter()
    steps, tokens = [], []
    for seed in range(matches):
        opening = GAME.opening(seed)
        table = table_with_house(GAME, opening)
        *running, end = opening, *(after for _, after in table.play(engine, opening))
        sides[end.events[-1]["side"]] += 1
        steps.append(len(running))
        tokens.append([size for position in running for size in prompt_tokens(table, position)])
    print(", ".join(f"{side} {count / matches:.1%}" for side, count in sides.most_common()))
    print(f"{fmean(steps):.1f} steps and {fmean(map(len, tokens)):.1f} calls a match")
    print(f"{fmean(map(sum, tokens)):.0f} prompt tokens, at most {max(map(max, tokens))} a prompt")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500, help="among the bots")
    parser.add_argument("--stand-in-matches", type=int, default=40)
    arguments = parser.parse_args()
    print("House bots")
    report(PracticeEngine(), arguments.matches)
    print("The stand-in")
    with StandIn() as server:
        model = LocalModel("stand-in", url=server.url, timeout=60)
        report(ModelEngine(model, RetryPolicy()), arguments.stand_in_matches)
    opening = GAME.opening(0)
    table = table_with_house(GAME, opening)
    longest = [size for each in longest_match(opening) for size in prompt_tokens(table, each)]
    print(f"The longest match: {len(longest)} calls, at most {max(longest)} tokens a prompt")


if __name__ == "__main__":
    main()
