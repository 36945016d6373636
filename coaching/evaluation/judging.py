"""From estimates to mistakes and a turning point. All that is kept is numbers, seats and moves."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from coaching.evaluation.bots import Bot, BotRunner, opponent_bots
from coaching.evaluation.estimates import MOVES, Estimate, Steps, estimates
from coaching.evaluation.forks import action
from players.turn import Texts
from referee.aim import CREDIT
from referee.chance import Chance
from referee.game import Game
from referee.moves import Move
from referee.position import Position
from referee.rules import Result
from referee.shapes import JsonObject, Names, Seat
from referee.views import of_kind

OPPONENT_DRAWS = 3
LEAST_DROP = 0.05
"""The smallest drop in chance that is more than the noise of an estimate."""


@dataclass(frozen=True)
class Better:
    """A move that was clearly better on what the seat knew, and no worse in the match itself."""

    move: JsonObject
    event: JsonObject | None
    """The fields of the event that it makes, unless the game shows it as something else."""
    chance: float
    outcome: str
    agreed: bool | None
    scores: Sequence[int] | None
    """With `outcome` and `agreed`, how the match itself ends after it."""


@dataclass(frozen=True)
class Point:
    step: int
    move: JsonObject | None
    """None at the start of the match."""
    chance: float
    worlds: int
    better: Better | None = None
    """A clearly better move, which makes this one a mistake."""

    @property
    def before(self) -> float:
        return self.better.chance if self.better else self.chance


@dataclass(frozen=True)
class Swing:
    """The change in a seat's chance from one point to the next, or to the end."""

    point: Point
    steps: range
    to: float

    @property
    def change(self) -> float:
        """The size of the swing. Good luck after a mistake does not make up for it."""
        lowest = min(self.to, self.point.chance) if self.point.better else self.to
        return lowest - self.point.before


@dataclass(frozen=True)
class Evaluation:
    points: tuple[Point, ...]
    aim: float
    end: int
    """The step after the last."""

    @classmethod
    def from_json(cls, raw: JsonObject) -> "Evaluation":
        points = (
            Point(**{**point, "better": point["better"] and Better(**point["better"])})
            for point in raw["points"]
        )
        return cls(tuple(points), raw["aim"], raw["end"])

    def as_json(self) -> JsonObject:
        return asdict(self)

    @property
    def mistakes(self) -> list[Point]:
        return [point for point in self.points if point.better]

    @property
    def turning_point(self) -> Swing:
        """The largest drop. A win with no mistake, or a match with no drop, turned on a rise."""
        ends = [*((point.step, point.before) for point in self.points[1:]), (self.end, self.aim)]
        swings = [
            Swing(point, range(point.step, step), to)
            for point, (step, to) in zip(self.points, ends, strict=True)
        ]
        drops = [s for s in swings if s.change < -LEAST_DROP and (self.aim < 1 or s.point.better)]
        return max(drops or swings, key=lambda swing: abs(swing.change))


def evaluate(
    game: Game, steps: Steps, seat: Seat, names: Names, texts: Texts, moves: int = MOVES
) -> Evaluation:
    """Evaluate a seat's play. It uses the seat's `texts`, so only its coach may see the result."""
    own, end = Bot.of(game, texts), steps[-1][0]
    assert end.result
    points = tuple(
        Point(
            each.step,
            action(each.move) if each.move else None,
            each.chance,
            each.worlds,
            _better(game, steps, seat, names, own, each),
        )
        for each in estimates(game, steps, seat, names, own, moves)
    )
    return Evaluation(points, game.aim.of(end.result, seat), end.step)


def _better(
    game: Game, steps: Steps, seat: Seat, names: Names, own: Bot, estimate: Estimate
) -> Better | None:
    if not (move := estimate.better):
        return None
    (position, answers), real = steps[estimate.step - 1], steps[-1][0].result
    assert real
    after = position.after({**answers, seat: move})
    worst = min(_endings(game, after, seat, names, own), key=lambda end: _rank(game, end, seat))
    if _rank(game, worst, seat) < _rank(game, real, seat):
        return None
    event, outcome = _fields(after, seat, move), worst.outcome(seat).value
    return Better(action(move), event, estimate.better_chance, outcome, worst.agreed, worst.scores)


def _endings(game: Game, at: Position, seat: Seat, names: Names, own: Bot) -> Iterator[Result]:
    """Yield how the match ends from `at`, with its real secrets and luck.

    Another coach's agent is played by several house bots in turn, for one ending each.
    """
    draws = [opponent_bots(game, names, seat, Chance(draw)) for draw in range(OPPONENT_DRAWS)]
    for draw, others in enumerate(draws):
        if others not in draws[:draw]:
            yield BotRunner(game).result({**others, seat: own}, at, names)


def _rank(game: Game, result: Result, seat: Seat) -> tuple[float, float]:
    return game.aim.of(result, seat), CREDIT[result.outcome(seat)]


def _fields(after: Position, seat: Seat, move: Move) -> JsonObject | None:
    made = of_kind(after.events, move.action)
    return next((e.data for e in made if (e.step, e.seat) == (after.step - 1, seat)), None)
