"""Two opposite playbooks on one position, and the moves that would obey each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from referee.fold import fold
from referee.moves import Answer, Move
from referee.position import Position
from referee.rules import Rules
from referee.shapes import Json, Names, Seat, Setup

Check = Callable[[Move], bool]


@dataclass(frozen=True)
class Start:
    """The start of a match. The moves are as in a match file, and run out with `seat` due."""

    setup: Setup
    moves: Sequence[Sequence[Json]]
    names: Names
    seat: Seat = 0
    seed: int = 1

    def position(self, rules: Rules[Any]) -> Position:
        *_, (position, _) = fold(rules, self.seed, self.setup, self.moves)
        return position


@dataclass(frozen=True)
class Side:
    playbook: str
    check: Check
    """Judges the action and its argument, never the words."""

    def passes(self, answer: Answer) -> bool:
        return isinstance(answer, Move) and self.check(answer)


@dataclass(frozen=True)
class Pair:
    """Opposite playbooks on one position. No move obeys both, so ignoring them shows."""

    key: str
    start: Start
    first: Side
    second: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.first, self.second


def does(*actions: str) -> Check:
    return lambda move: move.action in actions


def aims(action: str, *targets: Seat) -> Check:
    return lambda move: move.action == action and move["target"] in targets


def anything_but(check: Check) -> Check:
    return lambda move: not check(move)
