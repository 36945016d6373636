"""One position as a seat knew it, and what each of its moves leads to in each world."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from coaching.evaluation.bots import Bot, BotRunner, house_bots, opponent_bots
from referee.asks import Ask
from referee.bots.worlds import Worlds
from referee.moves import Move, parse
from referee.position import Position
from referee.rules import Result
from referee.shapes import JsonObject, Names, Seat

FEW_MOVES = 6
SAMPLE = 4


def action(move: Move) -> JsonObject:
    """Return the move without its words."""
    return {"action": move.action, **move.arguments}


@dataclass(frozen=True)
class _World:
    position: Position
    bots: dict[Seat, Bot]
    answers: dict[Seat, Move]
    """The moves of the other seats that are asked in the same step."""


class Fork:
    """One choice of a seat. Every move is tried in the same worlds, so that luck cancels."""

    def __init__(
        self,
        runner: BotRunner,
        position: Position,
        seat: Seat,
        names: Names,
        own: Bot,
        played: Move | None,
    ) -> None:
        """With no move `played`, the seat's own bot plays on from here."""
        assert runner.game.secrets
        self.step = position.step
        self.played = played and Move(played.action, played.arguments, played.say)
        self._runner, self._seat, self._names, self._own = runner, seat, names, own
        self._worlds = Worlds(runner.game.secrets, position, seat, names)
        self._drawn: dict[int, _World] = {}
        self._results: dict[tuple[str, int], Result] = {}

    @cached_property
    def cost(self) -> float:
        """The number of moves in a typical play-out."""
        before = self._runner.moves
        self.results(self.played, range(SAMPLE))
        return 1 + (self._runner.moves - before) / SAMPLE

    def aims(self, move: Move | None, worlds: Iterable[int]) -> list[float]:
        return [self._runner.game.aim.of(each, self._seat) for each in self.results(move, worlds)]

    def results(self, move: Move | None, worlds: Iterable[int]) -> list[Result]:
        return [self._result(move, number) for number in worlds]

    def alternatives(self) -> list[Move]:
        """Return the other legal moves.

        Where there are many, keep those that a house agent would make, and one of each other
        action.
        """
        assert self.played
        position, own = self._world(0).position, action(self.played)
        ask = position.asks[self._seat]
        moves = ask.legal_moves()
        if len(moves) > FEW_MOVES:
            house = house_bots(self._runner.game).values()
            liked = [action(self._runner.move(b, position, self._seat, self._names)) for b in house]
            moves = [move for move in moves if move in liked or _is_like(ask, move, own)]
        return [parse(ask, move) for move in moves if move != own]

    def _result(self, move: Move | None, number: int) -> Result:
        key = repr(move), number
        if key not in self._results:
            world = self._world(number)
            position = world.position
            if move:
                position = position.after({**world.answers, self._seat: move})
            self._results[key] = self._runner.result(world.bots, position, self._names)
        return self._results[key]

    def _world(self, number: int) -> _World:
        if number not in self._drawn:
            position = self._worlds[number]
            others = opponent_bots(self._runner.game, self._names, self._seat, position.chance)
            answers = self._runner.answers(others, position, self._names) if self.played else {}
            self._drawn[number] = _World(position, {**others, self._seat: self._own}, answers)
        return self._drawn[number]


def _is_like(ask: Ask, move: JsonObject, own: JsonObject) -> bool:
    """Whether the move takes no argument, or the same one as `own`."""
    argument = ask.actions[move["action"]]
    return argument is None or move[argument.name] == own.get(argument.name)
