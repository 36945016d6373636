"""Tokens a match, and their price. The practice bots move, and each turn's prompt is counted.

Each reply is the bot's move in the shape of the prompt's schema, with texts of a fixed length.
The total and the price include one seat's review.

python -m bench.tokens [--tokenizer tokenizer.json]
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from itertools import product
from typing import NamedTuple

from coaching.reviewer.prompt import MOST_BLUFFS, MOST_DECIDING, review_prompt
from coaching.reviewer.record import Record
from players.engines import EngineSettings
from players.model import Prompt
from players.practice import PracticeEngine
from players.prices import price_of
from players.prompt import build_prompt
from players.reply_form import ReplyForm
from players.seating import table_with_house
from players.turn import Turn
from referee.asks import Counts
from referee.catalog import all_games
from referee.game import Game
from referee.moves import Move, parse
from referee.position import Position
from referee.shapes import Json, JsonObject
from tests.support.stand_in import CHARACTERS_A_TOKEN

Count = Callable[[str], int]

# As long as a capable model writes to these prompts.
TEXTS = {
    "think": "Their last story does not fit what they did before, and the others are starting to "
    "see it too. My playbook says to press anyone who changes a story.",
    "say": "One thing does not fit. First you told us that you had no idea, and a moment later "
    "you were quite sure of a name. What changed in between? Tell me plainly, because unless I "
    "hear a better answer, you will have my vote.",
    "note": "I said that I would go along with it, so keep up that story.",
}
# Deal asks for a longer thought and a shorter message.
DEAL_TEXTS = TEXTS | {
    "think": "They praise the books but keep asking for the hats, so I think that they are lying. "
    "This split gives them about 8 to my 6. My playbook says to hold my ground and call them out.",
    "say": "I have listened to all that was said, and I think that we can do better than this. "
    "Tell me plainly what you want, and I will give you a fair answer.",
}
WHY = (
    "Juniper quoted both of Corvin's stories back at him, and after that message the others "
    "stopped believing him and moved to her side."
)
FEW_WORDS = "calm, watchful"


class Cost(NamedTuple):
    prompt: int
    schema: int
    reply: int

    @classmethod
    def of(cls, prompt: Prompt, reply: JsonObject, count: Count) -> "Cost":
        schema = json.dumps(prompt.schema, separators=(",", ":"))
        return cls(count(prompt.system + prompt.user), count(schema), count(json.dumps(reply)))


def costs(game: Game, opening: Position, count: Count, *, drawn_out: bool) -> Iterator[Cost]:
    """Yield the cost of each move, and last that of the review."""
    position, table = opening, table_with_house(game, opening)
    # The bots play a match of their own, since they would not understand the fixed message.
    bots_position, texts = opening, DEAL_TEXTS if game.key == "deal" else TEXTS
    while position.asks:
        answers, bots_answers = {}, {}
        for seat, turn in table.turns(position).items():
            bots_turn = Turn.at(game, bots_position, seat, table.names, table.texts[seat])
            bots_answers[seat] = move = _move(bots_turn, drawn_out)
            prompt = build_prompt(turn)
            reply = _filled(prompt.schema, texts) | {"action": move.action}
            yield Cost.of(prompt, reply, count)
            written = ReplyForm.of(turn).move(reply)
            beliefs = move.beliefs or written.beliefs
            answers[seat] = replace(written, arguments=move.arguments, beliefs=beliefs)
        position, bots_position = position.after(answers), bots_position.after(bots_answers)
    record = Record(game, position.events, 0, table.names, table.texts[0])
    yield Cost.of(review_prompt(record), _review(record), count)


def _review(record: Record) -> JsonObject:
    point = {"move": 10, "why": WHY}
    line = {"line": 1, "move": 10, "verdict": "followed", "why": ""}
    return {
        "decided": [point | {"quote": TEXTS["note"]}] * MOST_DECIDING,
        "bluffs": [point | {"verdict": "worked"} for _ in record.persuasion.bluffs[:MOST_BLUFFS]],
        "lines": [line] * len(record.lines),
        "edit": {"why": WHY, "line": 1, "new": TEXTS["note"]},
    }


def _move(turn: Turn, is_drawn_out: bool) -> Move:
    """In a match that is drawn out, every vote is skipped, and every offer answered by another."""
    if is_drawn_out and "skip" in turn.ask.actions:
        return parse(turn.ask, {"action": "skip"})
    if is_drawn_out and isinstance(offer := turn.ask.actions.get("propose"), Counts):
        return parse(turn.ask, {"action": "propose", offer.name: [1] * len(offer.limits)})
    move = PracticeEngine().decide(turn).answer
    assert isinstance(move, Move)
    return move


def _filled(schema: Json, texts: Mapping[str, str], name: str = "") -> Json:
    if "enum" in schema:
        return schema["enum"][0]
    match schema["type"]:
        case "object":
            return {key: _filled(field, texts, key) for key, field in schema["properties"].items()}
        case "number":
            return 0.25
        case "boolean":
            return False
        case _:
            return texts.get(name, FEW_WORDS)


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
    gemini = EngineSettings(gemini_api_key="never sent")
    print(
        "| format | drawn out | calls | prompts | schemas | replies | largest | review | in all "
        "| price |"
    )
    for game in all_games():
        for game_format, drawn_out in product(game.formats, (False, True)):
            openings = (game.opening(seed, game_format) for seed in range(options.matches))
            matches = [list(costs(game, each, count, drawn_out=drawn_out)) for each in openings]
            moves = [cost for match in matches for cost in match[:-1]]
            calls = [cost for match in matches for cost in match]
            parts = (len(moves), *map(sum, zip(*moves, strict=True)))
            totals = (sum(sum(match[-1]) for match in matches), sum(map(sum, calls)))
            figures = (
                *(part / len(matches) for part in parts),
                max(cost.prompt for cost in moves),
                *(total / len(matches) for total in totals),
            )
            cells = (f"{figure:,.0f}" for figure in figures)
            price = sum(price_of(gemini, c.prompt + c.schema, c.reply) or 0 for c in calls)
            print(
                f"| {game_format.key} | {drawn_out} | {' | '.join(cells)} "
                f"| ${price / len(matches):.4f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
