"""Lab moves: kept as JSON, and put into words."""

from dataclasses import dataclass

from referee.game import Game
from referee.moves import Answer, Move, NoMove, parse
from referee.position import Position
from referee.shapes import JsonObject, Names


@dataclass(frozen=True)
class Shown:
    sentence: str
    say: str = ""
    thought: str = ""


def answer_json(answer: Answer) -> JsonObject:
    return answer.as_json() if isinstance(answer, Move) else {"cause": answer.cause}


def answer_from(position: Position, seat: int, raw: JsonObject) -> Answer:
    return parse(position.asks[seat], raw) if "action" in raw else NoMove(raw["cause"])


def shown(game: Game, position: Position, seat: int, names: Names, answer: Answer) -> Shown:
    if isinstance(answer, NoMove):
        return Shown(f"No legal move: {answer.cause}.")
    # The game's own words for it, from the event that it makes if everyone else is silent.
    after = position.after(dict.fromkeys(position.asks, NoMove()) | {seat: answer})
    events = after.view(seat, names).events
    made = (e for e in events if (e.step, e.seat, e.kind) == (position.step, seat, answer.action))
    event = next(made, None)
    sentence = game.describe(event, names) if event else _plainly(answer, names)
    return Shown(sentence, answer.say, answer.think)


def _plainly(move: Move, names: Names) -> str:
    """For a move that the game shows as something else."""
    target = move.arguments.get("target")
    return f"{move.action.capitalize()}{'' if target is None else f' {names[target]}'}."
