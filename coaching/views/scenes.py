"""A position as its seat knew it: drawn, with the lines that led up to it."""

from dataclasses import dataclass
from typing import Self

from agents.faces import Face, distinct, house_face
from matches.lines import Line
from matches.scene import Scene as Drawing
from matches.transcript import moments
from referee.events import INWARD
from referee.game import Game
from referee.position import Position
from referee.shapes import Names, Seat


@dataclass(frozen=True)
class Scene:
    drawing: Drawing
    opening: list[Line]
    """The lines that deal the seat its secrets, without which no move can be judged."""
    earlier: list[Line]
    latest: list[Line]

    @classmethod
    def of(cls, game: Game, position: Position, seat: Seat, names: Names, face: Face) -> Self:
        known = [event for event in position.view(seat, names).events if event.kind not in INWARD]
        told = moments(game, game.recall(known), names)
        faces = distinct([face if n == seat else house_face(name) for n, name in enumerate(names)])
        lines = [
            Line(each, each.event.seat == seat, faces[each.event.seat or 0] if each.name else None)
            for each in told
        ]
        opening = [line for line in lines if not line.moment.event.step]
        since = [line for line in lines if line.moment.event.step]
        drawing = Drawing.of(game, game.stage(known, names), faces, [len(known)])
        # About one line for each seat.
        cut = -len(names)
        return cls(drawing, opening, since[:cut], since[cut:])
