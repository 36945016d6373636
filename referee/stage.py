"""A drawing of a match: pieces that come and go as its events are told."""

from dataclasses import dataclass, field

from referee.shapes import Json, JsonObject

LONGEST_LABEL = 11


@dataclass(slots=True)
class Piece:
    """A part of a drawing, shown from the event at `start` until just before the one at `end`."""

    kind: str
    data: JsonObject
    start: int
    end: int | None = None

    def is_on(self, index: int) -> bool:
        return self.start <= index and (self.end is None or index < self.end)


@dataclass
class Stage:
    """The pieces that a game's template draws. `now` is the index of the event being told."""

    pieces: list[Piece] = field(default_factory=list)
    figures: list[int] = field(default_factory=list)
    """The events at which the transcript shows the stage as a still."""
    now: int = 0

    def add(self, kind: str, **data: Json) -> None:
        self.pieces.append(Piece(kind, data, self.now))

    def clear(self, *kinds: str) -> None:
        for piece in self.pieces:
            if piece.end is None and piece.kind in kinds:
                piece.end = self.now

    def replace(self, kind: str, **data: Json) -> None:
        self.clear(kind)
        self.add(kind, **data)

    def take_figure(self) -> None:
        self.figures.append(self.now)

    def at(self, index: int) -> list[Piece]:
        return [piece for piece in self.pieces if piece.is_on(index)]


def label(name: str, longest: int = LONGEST_LABEL) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"
