"""Asking the seats that are due, and a whole match in memory."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass

from players.model import ModelUnavailable
from players.practice import PRACTICE
from players.turn import Decision, Engine, Texts, Turn
from referee.game import Game
from referee.position import Position
from referee.shapes import Names, Seat


def decide_together(engine: Engine, turns: Mapping[Seat, Turn]) -> Iterator[tuple[Seat, Decision]]:
    """Asks every seat at the same time, and yields each decision as it comes.

    If the model fails some seats, the others' decisions still come before the error does.
    """
    if len(turns) <= 1 or engine.key == PRACTICE:
        yield from ((seat, engine.decide(turn)) for seat, turn in turns.items())
        return
    with ThreadPoolExecutor(len(turns), thread_name_prefix="seat") as pool:
        seats = {pool.submit(engine.decide, turn): seat for seat, turn in turns.items()}
        failures = []
        for future in as_completed(seats):
            try:
                yield seats[future], future.result()
            except ModelUnavailable as error:
                failures.append(error)
    if failures:
        failures[0].calls = tuple(call for failure in failures for call in failure.calls)
        raise failures[0]


@dataclass(frozen=True)
class Table:
    game: Game
    names: Names
    texts: Sequence[Texts]

    def turns(self, position: Position) -> dict[Seat, Turn]:
        return {
            seat: Turn.at(self.game, position, seat, self.names, self.texts[seat])
            for seat in position.asks
        }

    def play(
        self, engine: Engine, position: Position
    ) -> Iterator[tuple[dict[Seat, Decision], Position]]:
        """Plays to the end. Yields each step's decisions, and the position that they led to."""
        while position.asks:
            decisions = dict(decide_together(engine, self.turns(position)))
            position = position.after({seat: made.answer for seat, made in decisions.items()})
            yield decisions, position
