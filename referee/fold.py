"""From each seat's list of moves to the positions of a match."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from referee.asks import Ask
from referee.moves import Answer, IllegalMove, NoMove, parse, shown
from referee.position import Position
from referee.rules import Rules
from referee.shapes import BadSetup, Json, Seat, Setup


class BadMatch(ValueError):
    """A malformed match or an illegal move. The message says which, and where."""


def fold(
    rules: Rules[Any], seed: int, setup: Setup | None, moves: Sequence[Sequence[Json]]
) -> Iterator[tuple[Position, Mapping[Seat, Answer]]]:
    """Yield each position with the answers that it got. The last position got none."""
    try:
        position = Position.opening(rules, seed, setup)
    except BadSetup as error:
        raise BadMatch(f"setup: {error}") from None
    if len(moves) != len(position.seats):
        raise BadMatch(f'"moves" must hold {len(position.seats)} lists, one for each seat')
    used = [0] * len(moves)
    while position.asks:
        answers = {
            seat: _answer(ask, seat, moves[seat], used[seat])
            for seat, ask in position.asks.items()
            if used[seat] < len(moves[seat])
        }
        if len(answers) < len(position.asks):
            break
        yield position, answers
        for seat in answers:
            used[seat] += 1
        position = position.after(answers)
    else:
        _refuse_leftovers(moves, used)
    yield position, {}


def _answer(ask: Ask, seat: Seat, own: Sequence[Json], index: int) -> Answer:
    raw = own[index]
    try:
        return NoMove() if raw is None else parse(ask, raw)
    except IllegalMove as error:
        raise BadMatch(f"seat {seat}, move {index + 1} {shown(raw)}: {error}") from None


def _refuse_leftovers(moves: Sequence[Sequence[Json]], used: Sequence[int]) -> None:
    for seat, count in enumerate(used):
        if count < len(moves[seat]):
            raise BadMatch(
                f"seat {seat}, move {count + 1} {shown(moves[seat][count])}: "
                "it is left over after the match has ended"
            )
