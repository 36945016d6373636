"""A stored review in words, read against the match as it now stands."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from coaching.reviewer.checking import fingerprint
from coaching.reviewer.prose import ProseCheck
from coaching.reviewer.record import PlaybookLine, Record
from referee.events import WITHHELD
from referee.shapes import Json, JsonObject, Seat

NOT_JUDGED = "not judged"
_SENTENCE_END = re.compile(r"[.!?]+\s|[。！？]")  # noqa: RUF001


@dataclass(frozen=True)
class Point:
    verdict: str = ""
    why: str = ""
    step: int | None = None
    seat: Seat | None = None
    is_secret: bool = False
    """Whether only some seats saw the move."""
    speaker: str = ""
    quote: str = ""
    line: str = ""
    """The playbook line that it judges."""


@dataclass(frozen=True)
class SuggestedEdit:
    old: str
    new: str
    why: str


@dataclass(frozen=True)
class Findings:
    decided: list[Point]
    bluffs: list[Point]
    lines: list[Point]
    edit: SuggestedEdit | None


@dataclass(frozen=True)
class FindingsReader:
    record: Record
    renamed: Callable[[str], str]
    """Replaces the names that were removed since."""

    def read(self, stored: JsonObject) -> Findings:
        decided, bluffs, lines = (
            [point for fields in stored[part] if (point := self._point(fields))]
            for part in ("decided", "bluffs", "lines")
        )
        if lines:
            judged = {point.line for point in lines}
            every = (line.words(self.record.texts) for line in self.record.lines.values())
            lines += [Point(NOT_JUDGED, line=line) for line in every if line not in judged]
        return Findings(decided, bluffs, lines, stored["edit"] and self._edit(stored["edit"]))

    def _point(self, fields: JsonObject) -> Point | None:
        verdict, line = fields.get("verdict", ""), self._line(fields.get("line"))
        if "step" not in fields:
            return Point(verdict, line=line)
        step, seat, why = fields["step"], fields["seat"], self.renamed(fields.get("why", ""))
        if not (move := self.record.move_at(step, seat)):
            return None
        is_altered = fingerprint(move) != fields["message"]
        if is_altered and move.say == WITHHELD:
            return None
        if not ProseCheck(self.record).has_true_quotes(why, move):
            return None
        quote = ""
        if span := fields.get("quote"):
            quote = move.say if is_altered else _sentences_at(move.say, *span)
        speaker = self.record.names[seat]
        return Point(verdict, why, step, seat, move.is_secret, speaker, quote, line)

    def _edit(self, fields: JsonObject) -> SuggestedEdit:
        why = self.renamed(fields["why"])
        is_true = ProseCheck(self.record).has_true_quotes(why, None)
        return SuggestedEdit(self._line(fields["line"]), self.renamed(fields["new"]), why * is_true)

    def _line(self, place: Json) -> str:
        return PlaybookLine(*place).words(self.record.texts) if place else ""


def _sentences_at(message: str, start: int, end: int) -> str:
    """Return the whole sentences around a quote, since a part of one can say its opposite."""
    breaks = [0, *(found.end() for found in _SENTENCE_END.finditer(message)), len(message)]
    opening = max(at for at in breaks if at <= start)
    return message[opening : min(at for at in breaks if at >= end)].strip()
