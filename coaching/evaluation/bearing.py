"""Which of the lines that beat a playbook has most to do with one match."""

from collections.abc import Iterable
from typing import NamedTuple

from coaching.evaluation.bots import Bot, Runner
from coaching.evaluation.estimates import Steps
from coaching.evaluation.forks import deed
from coaching.evaluation.judging import Evaluation
from coaching.evaluation.lines import edit_for, stock_lines
from players.turn import Texts
from referee.game import Game
from referee.shapes import Names, Seat


class Bearing(NamedTuple):
    line: int
    step: int | None
    """A choice that the line would have changed, if there is one."""


def most_bearing(
    game: Game,
    steps: Steps,
    seat: Seat,
    names: Names,
    evaluation: Evaluation,
    texts: Texts,
    lines: Iterable[int],
) -> Bearing | None:
    """One that changes a mistake, or else any choice, or else the first."""
    runner, own = Runner(game), Bot.of(game, texts)
    edits = {line: edit_for(game, texts, stock_lines(game)[line]) for line in lines}
    bots = {line: Bot.of(game, edit.texts) for line, edit in edits.items() if edit}
    turning = evaluation.turning_point.point
    choices = [point for point in evaluation.points if point.move]
    for point in sorted(choices, key=lambda point: (not point.better, point is not turning)):
        position = steps[point.step - 1][0]
        unchanged = (point.move, deed(runner.move(own, position, seat, names)))
        for line, bot in bots.items():
            if deed(runner.move(bot, position, seat, names)) not in unchanged:
                return Bearing(line, point.step)
    return next((Bearing(line, None) for line in bots), None)
