"""From cells of text to issues, naming each bad cell. A form and a file both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from referee.bargaining.points import NotPoints, read_points
from referee.bargaining.prices import BadRange, evenly, options_between
from referee.bargaining.scenario import (
    FEWEST_OPTIONS,
    LABEL_LIMIT,
    MOST_ISSUES,
    MOST_OPTIONS,
    MOST_POINTS,
    Issue,
)
from referee.moves import UNSTORABLE

LONGEST_QUOTE = 40
MOST_TOLD = 5


class Cell(NamedTuple):
    text: str
    place: str
    """Where its writer finds it, such as "Row 4, column C"."""

    def fault(self, advice: str) -> str:
        quote = self.text[:LONGEST_QUOTE] + "…" * (len(self.text) > LONGEST_QUOTE)
        return f"{self.place} {f'holds “{quote}”' if quote else 'is empty'}. {advice}"


class Row(NamedTuple):
    """An option, and each seat's points for it."""

    option: Cell
    first: Cell
    second: Cell

    @property
    def is_blank(self) -> bool:
        return not any(cell.text for cell in self)


@dataclass
class WrittenIssue:
    name: Cell
    rows: list[Row] = field(default_factory=list)
    step: Cell = field(default=Cell("", ""))
    """With a step, the two rows are the ends of a price."""

    @property
    def cells(self) -> list[Cell]:
        return [self.name, *(cell for row in self.rows for cell in row), self.step]

    @property
    def is_blank(self) -> bool:
        return not any(cell.text for cell in self.cells)


class BadTable(ValueError):
    """The message names the first few faults."""

    def __init__(self, *faults: str) -> None:
        more = [f"There are {len(faults) - MOST_TOLD} more."] * (len(faults) > MOST_TOLD + 1)
        self.faults = [*faults[:MOST_TOLD], *more] if more else list(faults)
        super().__init__("\n".join(self.faults))


def one_line(text: str) -> str:
    words = (UNSTORABLE.sub("", word) for word in text.replace("\ufeff", "").split())
    return normalize("NFC", " ".join(filter(None, words)))


class CellReader:
    """Reads on past a bad cell, so that all are named at once. Use nothing read if any was bad."""

    def __init__(self, thousands: str = ",") -> None:
        self.thousands = thousands
        self.faults: dict[Cell, str] = {}

    def refuse(self, cell: Cell, advice: str) -> None:
        self.faults.setdefault(cell, cell.fault(advice))

    def points(self, cell: Cell, most: int = MOST_POINTS) -> int:
        try:
            points = read_points(cell.text, self.thousands)
        except NotPoints as advice:
            self.refuse(cell, str(advice))
            return 0
        if abs(points) > most:
            self.refuse(cell, f"Points run from -{most:,} to {most:,}.")
        return points

    def issues(self, written: Sequence[WrittenIssue]) -> tuple[Issue, ...]:
        if len(written) > MOST_ISSUES:
            self.refuse(written[MOST_ISSUES].name, f"A case has at most {MOST_ISSUES} issues.")
        self._check_names([each.name for each in written], "issue")
        return tuple(map(self._issue, written))

    def _issue(self, written: WrittenIssue) -> Issue:
        rows = [row for row in written.rows if not row.is_blank]
        if len(rows) > MOST_OPTIONS:
            self.refuse(rows[MOST_OPTIONS].option, f"An issue has at most {MOST_OPTIONS} options.")
        self._check_names([row.option for row in rows], "option")
        options = [row.option.text for row in rows]
        by_row = [(self.points(row.first), self.points(row.second)) for row in rows]
        points = tuple(zip(*by_row, strict=True))
        if written.step.text and len(rows) != 2:
            self.refuse(written.step, "With a step, give just two options: the ends of the range.")
        elif written.step.text:
            try:
                options = options_between(options[0], options[1], written.step.text)
                points = tuple(evenly(own[0], own[1], len(options)) for own in points)
                if max(map(len, options)) > LABEL_LIMIT:
                    raise BadRange(f"An option’s name has at most {LABEL_LIMIT} characters.")
            except BadRange as advice:
                self.refuse(written.step, str(advice))
        elif len(rows) < FEWEST_OPTIONS:
            self.refuse(written.name, f"An issue needs at least {FEWEST_OPTIONS} options.")
        return Issue(written.name.text, tuple(options), points)

    def _check_names(self, cells: Sequence[Cell], noun: str) -> None:
        seen = set()
        for cell in cells:
            if not cell.text:
                self.refuse(cell, f"Name the {noun}.")
            elif len(cell.text) > LABEL_LIMIT:
                self.refuse(cell, f"A name has at most {LABEL_LIMIT} characters.")
            elif cell.text.casefold() in seen:
                self.refuse(cell, f"Another {noun} has that name.")
            seen.add(cell.text.casefold())
