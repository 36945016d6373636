"""A lab job's moves: storing them as JSON, comparing them, and putting them into words."""

from dataclasses import dataclass
from enum import StrEnum

from referee.game import Game
from referee.moves import IDLE_FIELDS, Answer, Move, NoMove, parse
from referee.position import Position
from referee.shapes import JsonObject, Names


@dataclass(frozen=True)
class MoveText:
    sentence: str
    say: str = ""
    thought: str = ""
    worth: int | None = None


class Change(StrEnum):
    """How two moves differ. Each label must also suit a move that is only a speech."""

    MOVE = "A different move"
    WORDS = "Only the words differ"
    NOTHING = "No change"

    @property
    def is_move(self) -> bool:
        return self == Change.MOVE


def answer_json(answer: Answer) -> JsonObject:
    return answer.as_json() if isinstance(answer, Move) else {"cause": answer.cause}


def answer_from(position: Position, seat: int, raw: JsonObject) -> Answer:
    return parse(position.asks[seat], raw) if "action" in raw else NoMove(raw["cause"])


def choice_in(raw: JsonObject) -> JsonObject | None:
    """Return a stored move without its words, as `Ask.legal_moves` lists it, or None if default."""
    return {name: raw[name] for name in raw if name not in IDLE_FIELDS} if "action" in raw else None


def change_between(before: JsonObject, after: JsonObject) -> Change:
    """Compare two stored moves, ignoring thoughts, since nobody at the table hears those."""
    if choice_in(before) != choice_in(after):
        return Change.MOVE
    return Change.NOTHING if before.get("say") == after.get("say") else Change.WORDS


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
    return MoveText(sentence, answer.say, answer.think, worth)


def _plain_sentence(move: Move, names: Names) -> str:
    """Describe a move that makes no event of its own kind."""
    target = move.arguments.get("target")
    return f"{move.action.capitalize()}{'' if target is None else f' {names[target]}'}."
