"""An evaluation in plain sentences, and as a graph on a canvas of 320 by 110."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from coaching.evaluation.judging import Better, Evaluation, Point, Swing
from referee.events import EVERYONE, Event
from referee.game import Game
from referee.review import Remark, default_steps
from referee.rules import Outcome
from referee.shapes import JsonObject, Names, Seat
from referee.talk_review import Episode

LEFT, RIGHT, TOP, BOTTOM = 40, 308, 10, 90
NEAREST_PERCENT = 5
ENDINGS = {Outcome.WIN: "a win", Outcome.DRAW: "a draw", Outcome.LOSS: "a loss"}


@dataclass(frozen=True)
class Mistake:
    step: int
    move: str
    cost: str
    better: str
    leads_to: str


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    better_y: int | None
    """For a mistake, where the better move would have put it."""


@dataclass(frozen=True)
class ReviewText:
    """The sentences and graph of one seat's review. `events` are all of the finished match."""

    evaluation: Evaluation
    game: Game
    events: Sequence[Event]
    seat: Seat
    names: Names
    slips: Sequence[Remark] = ()
    """The game's own remarks on mistakes, which can judge words as the bots cannot."""
    talk: Sequence[Episode] = ()
    """What the review has just said about talk, which these sentences must not contradict."""

    @property
    def swing(self) -> Swing:
        return self.evaluation.turning_point

    @property
    def turning_step(self) -> int | None:
        """The step of the turning point. None if talk was, or if it came before any choice."""
        if any(episode.is_decisive for episode in self.talk):
            return None
        return self.swing.point.step if self.swing.point.move else None

    @property
    def turning_mistake(self) -> Mistake | None:
        return next((each for each in self.mistakes if each.step == self.turning_step), None)

    @property
    def other_mistakes(self) -> list[Mistake]:
        return [each for each in self.mistakes if each.step != self.turning_step]

    @property
    def mistakes(self) -> list[Mistake]:
        return [self._mistake(p, p.better) for p in self._points if p.better]

    @property
    def headline(self) -> str:
        name, swing = self.names[self.seat], self.swing
        if mistake := self.turning_mistake:
            return mistake.move
        if slip := next((each for each in self.slips if each.step in swing.steps), None):
            return slip.text
        if not default_steps(self.events, self.seat).isdisjoint(swing.steps):
            return f"{name} gave no move when it mattered most, so a default stood in."
        if self.evaluation.mistakes or self.slips:
            return f"Its chance {'fell' if swing.change < 0 else 'rose'} most here."
        if self.evaluation.aim == 1:
            return f"{name} won, and made no clear mistake."
        if self.talk:
            return f"{name} made no clear mistake in its moves."
        return f"{name} made no clear mistake. Luck and the other {self._others} decided it."

    @property
    def story(self) -> list[str]:
        """Sentences on what happened at a turning point that was not a mistake."""
        swing, name = self.swing, self.names[self.seat]
        before, after = percent(swing.point.chance), percent(swing.to)
        change = f"went from about {before} to {after}" if before != after else f"stayed {after}"
        opening = [f"Early in the match, {name}'s chance {change}."]
        if swing.point.move:
            opening = [self._move(swing.point), f"In what followed, its chance {change}."]
        return opening + self.game.recount(self.events, swing.steps, self.seat, self.names)

    @property
    def dots(self) -> list[Dot]:
        points = self._points
        xs = [LEFT + (RIGHT - LEFT) * index // len(points) for index in range(len(points))]
        dots = (
            Dot(x, _y(point.chance), _y(point.better.chance) if point.better else None)
            for x, point in zip(xs, points, strict=True)
        )
        return [*dots, Dot(RIGHT, _y(self.evaluation.aim), None)]

    @property
    def turning_dots(self) -> list[Dot]:
        """The two dots to highlight: a mistake's drop, or the stretch after the turning point."""
        index = self.evaluation.points.index(self.swing.point)
        dot, following = self.dots[index : index + 2]
        return [dot, following if dot.better_y is None else Dot(dot.x, dot.better_y, None)]

    @property
    def chances(self) -> str:
        """The graph's values as text, for a screen reader."""
        return ", ".join(percent(point.chance) for point in self.evaluation.points)

    @property
    def _points(self) -> list[Point]:
        """The evaluation's points. A message that won the match is no mistake."""
        winning = {
            episode.message.step
            for episode in self.talk
            if episode.is_decisive
            and episode.message.seat == self.seat
            and self.evaluation.aim == 1
        }
        return [replace(p, better=None) if p.step in winning else p for p in self.evaluation.points]

    @property
    def _others(self) -> str:
        return "side" if len(self.names) == 2 else "players"

    def _mistake(self, point: Point, better: Better) -> Mistake:
        cost = (
            f"That left it a chance of about {percent(point.chance)}, "
            f"where another move gave {percent(better.chance)}."
        )
        if self.evaluation.aim == 1:
            cost += " It won all the same."
        instead = self._described(better.move, better.event)
        return Mistake(point.step, self._move(point), cost, instead, self._ending(better))

    def _move(self, point: Point) -> str:
        assert point.move
        own = (e for e in self.events if (e.step, e.seat) == (point.step, self.seat))
        made = next((e for e in own if e.kind == point.move["action"]), None)
        return self._described(point.move, made.data if made else None)

    def _described(self, move: JsonObject, fields: JsonObject | None) -> str:
        if fields is not None:
            return self.game.describe(
                Event(move["action"], EVERYONE, fields, self.seat), self.names
            )
        whom = f" {self.names[move['target']]}" if "target" in move else ""
        return f"{self.names[self.seat]} chooses to {move['action']}{whom}."

    def _ending(self, better: Better) -> str:
        ending = ENDINGS[Outcome(better.outcome)]
        if better.agreed is False:
            ending += " with no deal"
        if better.scores and len(better.scores) == 2:
            ending += f", {better.scores[self.seat]} to {better.scores[1 - self.seat]}"
        return f"With the bots playing on from there, this match ends in {ending}."


def _y(chance: float) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * chance)


def percent(chance: float) -> str:
    """Format a chance to the nearest 5%, since an estimate is no finer."""
    return f"{NEAREST_PERCENT * round(100 * chance / NEAREST_PERCENT)}%"
