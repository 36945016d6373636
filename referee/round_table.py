"""A stage with seats round a table, and arrows between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import cos, hypot, sin, tau

from referee.events import Event
from referee.shapes import Names, Seat, is_whole
from referee.stage import Stage, label

CENTRE = (160, 128)
REACH = (122, 92)
FACE_RADIUS = 20
# Bending every arrow to its right keeps two that run opposite ways apart.
BEND = 12


@dataclass
class RoundTable(Stage):
    """Seats round a table, which the `table_pieces` tag draws on a canvas of 320 by 256."""

    names: Names = field(default_factory=list)

    def __post_init__(self) -> None:
        for seat, name in enumerate(self.names):
            self.mark("seat", seat, name=name, label=label(name))

    def place(self, seat: Seat) -> tuple[int, int]:
        """Return a seat's place on the canvas. Seat 0 is at the bottom."""
        angle = tau * (seat / len(self.names) + 0.25)
        return round(CENTRE[0] + REACH[0] * cos(angle)), round(CENTRE[1] + REACH[1] * sin(angle))

    def mark(self, kind: str, seat: Seat, **data: object) -> None:
        x, y = self.place(seat)
        # Labels go on the side away from the table, where no arrow runs.
        self.add(kind, x=x, y=y, label_y=-25 if y < CENTRE[1] else 33, **data)

    def point(self, kind: str, source: Seat, target: Seat, tone: str = "") -> None:
        (x1, y1), (x2, y2) = self.place(source), self.place(target)
        length = hypot(x2 - x1, y2 - y1)
        dx, dy = (x2 - x1) / length, (y2 - y1) / length

        def spot(along: float, aside: float) -> str:
            return f"{x1 + dx * along - dy * aside:.0f} {y1 + dy * along + dx * aside:.0f}"

        tip = length - FACE_RADIUS - 4
        line = f"M{spot(FACE_RADIUS + 2, 4)}Q{spot(length / 2, BEND)} {spot(tip - 6, 5)}"
        head = f"M{spot(tip, 4)}L{spot(tip - 9, 10)} {spot(tip - 10, 1)}z"
        self.add(kind, line=line, head=head, tone=tone)

    def begin(self, caption: str, *, night: bool = False) -> None:
        """Clear the table for a new phase."""
        self.clear("night", "speaker", "arrow", "note")
        self.replace("caption", text=caption)
        if night:
            self.add("night")

    def give_floor(self, seat: Seat) -> None:
        self.clear("speaker")
        self.mark("speaker", seat)


def plain_table(events: Sequence[Event], names: Names) -> Stage:
    """Draw a game that has no drawing of its own: who has just moved, and at whom."""
    table, step = RoundTable(names=names), 0
    for table.now, event in enumerate(events):
        if event.seat is None:
            continue
        if event.step != step:
            table.clear("speaker", "arrow")
            step = event.step
        table.mark("speaker", event.seat)
        target = event.data.get("target")
        if is_whole(target, 0, len(names) - 1) and target != event.seat:
            table.point("arrow", event.seat, target, tone="secret" if event.is_secret else "")
    return table
