"""Asking the seats that are due, and playing a match out in memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from players.model import ModelUnavailable
from players.practice import PRACTICE
from players.turn import Decision, Engine, Texts, Turn
from referee.game import Game
from referee.moves import Answer
from referee.position import Position
from referee.rules import Result
from referee.shapes import Names, Seat

# Each batch is stored in a transaction of its own, which the step's last reply would wait behind.
SECONDS_TO_FILL_A_BATCH = 0.05

Screen = Callable[[int, Seat, Answer], Answer]
"""Takes a step, a seat and its answer, and returns the answer that is played."""
PlayedStep = tuple[dict[Seat, Decision], Position]
"""One step's decisions, and the position that they led to."""


def decide_in_batches(engine: Engine, turns: Mapping[Seat, Turn]) -> Iterator[dict[Seat, Decision]]:
    """Ask every seat at once, and yield the decisions in batches as they come.

    If the model fails some seats, the others' decisions still come before the error does.
    """
    if len(turns) <= 1 or engine.key == PRACTICE:
        if turns:
            yield {seat: engine.decide(turn) for seat, turn in turns.items()}
        return
    failures = []
    with ThreadPoolExecutor(len(turns), thread_name_prefix="seat") as pool:
        waiting = {pool.submit(engine.decide, turn): seat for seat, turn in turns.items()}
        while waiting:
            wait(waiting, return_when=FIRST_COMPLETED)
            batch = {}
            for future in wait(waiting, timeout=SECONDS_TO_FILL_A_BATCH).done:
                seat = waiting.pop(future)
                try:
                    batch[seat] = future.result()
                except ModelUnavailable as error:
                    failures.append(error)
            if batch:
                yield batch
    if failures:
        failures[0].calls = tuple(call for failure in failures for call in failure.calls)
        raise failures[0]


def decide_together(engine: Engine, turns: Mapping[Seat, Turn]) -> Iterator[tuple[Seat, Decision]]:
    for batch in decide_in_batches(engine, turns):
        yield from batch.items()


@dataclass(frozen=True)
class Playthrough:
    """Steps that were played in memory, with the positions before and after them."""

    start: Position
    steps: Sequence[Mapping[Seat, Answer]]
    end: Position

    @classmethod
    def of(cls, start: Position, played: Iterable[PlayedStep]) -> "Playthrough":
        steps, end = [], start
        for decisions, after in played:
            steps.append({seat: decision.answer for seat, decision in decisions.items()})
            end = after
        return cls(start, steps, end)

    @property
    def result(self) -> Result:
        result = self.end.result
        assert result, "the match has not ended"
        return result


@dataclass(frozen=True)
class Table:
    """The names and texts of a match's seats."""

    game: Game
    names: Names
    texts: Sequence[Texts]

    def turn(self, position: Position, seat: Seat) -> Turn:
        return Turn.at(self.game, position, seat, self.names, self.texts[seat])

    def turns(self, position: Position) -> dict[Seat, Turn]:
        return {seat: self.turn(position, seat) for seat in position.asks}

    def play(
        self, engine: Engine, position: Position, screen: Screen | None = None
    ) -> Iterator[PlayedStep]:
        """Play to the end. Yield each step's decisions, and the position that they led to."""
        while position.asks:
            decisions = dict(decide_together(engine, self.turns(position)))
            if screen:
                decisions = {
                    seat: replace(made, answer=screen(position.step, seat, made.answer))
                    for seat, made in decisions.items()
                }
            position = position.after({seat: made.answer for seat, made in decisions.items()})
            yield decisions, position

    def play_out(
        self, engine: Engine, position: Position, screen: Screen | None = None
    ) -> Playthrough:
        """Play the match to its end, and return all of its steps at once."""
        return Playthrough.of(position, self.play(engine, position, screen))
