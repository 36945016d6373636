"""A test's moves: storing them as JSON, and putting them into words."""

from dataclasses import dataclass

from referee.beliefs import BLUFFING, CLAIM
from referee.game import Game
from referee.moves import Answer, Move, NoMove, parse
from referee.position import Position
from referee.shapes import JsonObject, Names


@dataclass(frozen=True)
class MoveText:
    sentence: str
    say: str = ""
    thought: str = ""
    worth: int | None = None
    claim: str = ""
    is_bluff: bool = False


def answer_json(answer: Answer) -> JsonObject:
    return answer.as_json() if isinstance(answer, Move) else {"cause": answer.cause}


def answer_from(position: Position, seat: int, raw: JsonObject) -> Answer:
    return parse(position.asks[seat], raw) if "action" in raw else NoMove(raw["cause"])


def describe_move(
    game: Game, position: Position, seat: int, names: Names, answer: Answer
) -> MoveText:
    if isinstance(answer, NoMove):
        return MoveText(f"No legal move: {answer.cause}.")
    # The game's own words for it, from the event that it makes if everyone else is silent.
    after = position.after(dict.fromkeys(position.asks, NoMove()) | {seat: answer})
    events = after.view(seat, names).events
    made = (e for e in events if (e.step, e.seat, e.kind) == (position.step, seat, answer.action))
    event = next(made, None)
    sentence = game.describe(event, names) if event else _plain_sentence(answer, names)
    worth = game.worth(position.view(seat, names), answer.as_json())
    claim, is_bluff = answer.beliefs.get(CLAIM, ""), BLUFFING in answer.beliefs
    return MoveText(sentence, answer.say, answer.think, worth, claim, is_bluff)


def _plain_sentence(move: Move, names: Names) -> str:
    """Describe a move that makes no event of its own kind."""
    target = move.arguments.get("target")
    return f"{move.action.capitalize()}{'' if target is None else f' {names[target]}'}."
