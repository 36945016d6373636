"""A position as its seat knew it: drawn, with the lines that led up to it."""

from dataclasses import dataclass
from typing import Self

from matches.lines import Line
from matches.scene import stage_templates
from matches.transcript import moments
from referee.events import INWARD
from referee.game import Game
from referee.position import Position
from referee.shapes import Names, Seat
from referee.stage import Piece


@dataclass(frozen=True)
class Scene:
    template: tuple[str, str]
    pieces: list[Piece]
    opening: list[Line]
    """The lines that deal the seat its secrets, without which no move can be judged."""
    earlier: list[Line]
    latest: list[Line]

    @classmethod
    def of(cls, game: Game, position: Position, seat: Seat, names: Names) -> Self:
        known = [event for event in position.view(seat, names).events if event.kind not in INWARD]
        drawn = [moment.event for moment in moments(game, known, names)]
        told = moments(game, game.recall(known), names)
        lines = [Line(moment, moment.event.seat == seat) for moment in told]
        opening = [line for line in lines if not line.moment.event.step]
        since = [line for line in lines if line.moment.event.step]
        pieces = game.stage(drawn, names).at(len(drawn) - 1)
        # About one line for each seat.
        cut = -len(names)
        return cls(stage_templates(game), pieces, opening, since[:cut], since[cut:])
