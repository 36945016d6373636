"""Tokens a match, for each game. The practice bots move, and each turn's prompt is counted.

Each reply is the bot's move in the shape of the prompt's schema, with texts of a fixed length.

python -m bench.tokens [--tokenizer tokenizer.json]
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from statistics import fmean
from typing import NamedTuple

from players.practice import PracticeEngine
from players.prompt import build_prompt
from players.seating import table_with_house
from referee.catalog import all_games
from referee.game import Game
from referee.moves import Move
from referee.shapes import Json
from tests.support.stand_in import CHARACTERS_A_TOKEN

Count = Callable[[str], int]

# 150 characters each for the thought and the message, and a note of the most words allowed.
TEXTS = {
    "think": "My playbook says to hold my ground for now, and nothing that has happened so far is "
    "a reason to change course, so I will stay with the same approach.",
    "say": "I have listened to all that was said, and I think that we can do better than this. "
    "Tell me plainly what you want, and I will give you a fair answer.",
    "note": "I told them that I would go along with it, so keep up that story until the very end.",
}
FEW_WORDS = "Stay calm and keep watching."


class Cost(NamedTuple):
    prompt: int
    schema: int
    reply: int


def costs(game: Game, seed: int, count: Count) -> Iterator[Cost]:
    position = game.opening(seed)
    table = table_with_house(game, position)
    # The bots play a match of their own, since they would not understand the fixed message.
    for decisions, _ in table.play(PracticeEngine(), position):
        answers = {}
        for seat, turn in table.turns(position).items():
            prompt, move = build_prompt(turn), decisions[seat].answer
            assert isinstance(move, Move)
            reply = _filled(prompt.schema) | {"action": move.action}
            yield Cost(
                count(prompt.system + prompt.user),
                count(json.dumps(prompt.schema, separators=(",", ":"))),
                count(json.dumps(reply)),
            )
            kept = {"note": reply["note"]} if "note" in reply else {}
            answers[seat] = replace(move, say=reply.get("say", ""), inner=kept)
        position = position.after(answers)


def _filled(schema: Json, name: str = "") -> Json:
    if "enum" in schema:
        return schema["enum"][0]
    match schema["type"]:
        case "object":
            return {key: _filled(field, key) for key, field in schema["properties"].items()}
        case "array":
            return [1] * schema["minItems"]
        case "number":
            return 0.5
        case _:
            return TEXTS.get(name, FEW_WORDS)


def _counter(file: str | None) -> Count:
    if file is None:
        return lambda text: len(text) // CHARACTERS_A_TOKEN
    tokenizer = import_module("tokenizers").Tokenizer.from_file(file)
    return lambda text: len(tokenizer.encode(text).ids)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20, help="of each game")
    parser.add_argument("--tokenizer", help="a tokenizer.json, for the tokenizers package")
    options = parser.parse_args()
    count = _counter(options.tokenizer)
    print("| game | prompts | schemas | replies | in all | largest prompt |")
    for game in all_games():
        matches = [list(costs(game, seed, count)) for seed in range(options.matches)]
        parts = [fmean(sum(cost[n] for cost in match) for match in matches) for n in range(3)]
        largest = max(cost.prompt for match in matches for cost in match)
        cells = (f"{tokens:,.0f}" for tokens in (*parts, sum(parts), largest))
        print(f"| {game.title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
