"""A drill: the start of a match, and the next moves that count as right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.fold import fold
from referee.moves import Answer, Move
from referee.position import Position
from referee.rules import Rules
from referee.shapes import Json, JsonObject, Names, Seat, Setup


@dataclass(frozen=True)
class Drill:
    key: str
    title: str
    point: str
    """The right answer, and why."""
    seed: int
    setup: Setup
    moves: Sequence[Sequence[Json]]
    """As in a match file. They run out with `seat` due."""
    seat: Seat
    names: Names
    """Fixed, because the messages mention them."""
    acceptable: Sequence[JsonObject]
    """Some of the seat's `Ask.legal_moves()`."""

    def position(self, rules: Rules[Any]) -> Position:
        """Raises BadMatch."""
        *_, (position, _) = fold(rules, self.seed, self.setup, self.moves)
        return position

    def passes(self, answer: Answer) -> bool:
        """Words are not judged, and a default move never passes."""
        if not isinstance(answer, Move):
            return False
        return {"action": answer.action, **answer.arguments} in self.acceptable


def aimed(action: str, *targets: Seat) -> list[JsonObject]:
    """One move for each target."""
    return [{"action": action, "target": target} for target in targets]
