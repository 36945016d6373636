"""A drill: the start of a match, and the next moves that count as right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    """The moves so far, as in a match file. They run out with `seat` due."""
    seat: Seat
    names: Names
    """The messages mention these names, so only `played_by` may change one."""
    acceptable: Sequence[JsonObject]
    """Some of the seat's `Ask.legal_moves()`."""

    def position(self, rules: Rules[Any]) -> Position:
        """Fold the drill's moves. Raises BadMatch."""
        *_, (position, _) = fold(rules, self.seed, self.setup, self.moves)
        return position

    def played_by(self, name: str) -> "Drill":
        """Return the drill with this name in its seat.

        A seat that had the name takes the old one.
        """
        own = self.names[self.seat]
        new = {other: own for other in self.names if other.casefold() == name.casefold()}
        new[own] = name
        mention = re.compile(rf"\b(?:{'|'.join(map(re.escape, new))})\b")

        def renamed(text: str) -> str:
            return mention.sub(lambda found: new[found[0]], text)

        def retold(move: Json) -> Json:
            return move | {"say": renamed(move["say"])} if move and "say" in move else move

        return replace(
            self,
            title=renamed(self.title),
            point=renamed(self.point),
            moves=[list(map(retold, moves)) for moves in self.moves],
            names=[new.get(each, each) for each in self.names],
        )


def is_among(answer: Answer, moves: Sequence[JsonObject]) -> bool:
    """Return whether an answer is one of `moves`, whatever it says. A default move never is."""
    return isinstance(answer, Move) and {"action": answer.action, **answer.arguments} in moves


def aimed(action: str, *targets: Seat) -> list[JsonObject]:
    """Return the action once for each target."""
    return [{"action": action, "target": target} for target in targets]
