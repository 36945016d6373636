"""The table of issues as fields of the page: a card for each issue, and a row for each option."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.datastructures import MultiValueDict

from referee.bargaining.cells import Cell, Row, WrittenIssue, one_line
from referee.bargaining.prices import step_of
from referee.bargaining.scenario import MOST_ISSUES, Issue

Fields = MultiValueDict[str, str]

PARTS = ("name", "option", "first", "second", "step")
SPARE_ROWS, FEWEST_ROWS = 1, 3


class Input(NamedTuple):
    text: str = ""
    is_bad: bool = False


class Card(NamedTuple):
    number: int
    name: Input
    rows: list[list[Input]]
    step: Input
    faults: list[str]
    is_spare: bool


def fields_for(issues: Sequence[Issue]) -> dict[str, list[str]]:
    """Return the values of every field of the table. A price is shown as its ends and its step."""
    fields: dict[str, list[str]] = {}
    for number in range(1, MOST_ISSUES + 1):
        fields |= blank_fields(number)
    for number, issue in enumerate(issues, 1):
        step = step_of(issue)
        shown = (0, -1) if step else range(len(issue.options))
        columns = [[str(column[n]) for n in shown] for column in (issue.options, *issue.points)]
        fields |= zip(blank_fields(number), [[issue.name], *columns, [step]], strict=True)
    return fields


def blank_fields(number: int) -> dict[str, list[str]]:
    return {f"issue{number}-{part}": [] for part in PARTS}


def written_issues(fields: Fields, roles: Sequence[str]) -> list[WrittenIssue]:
    """Return the issues that are not blank, numbered as the page that sent them had them."""
    written = (_written(fields, number, roles) for number in range(1, MOST_ISSUES + 1))
    return [each for each in written if not each.is_blank]


def cards(fields: Fields, roles: Sequence[str], faults: Mapping[Cell, str]) -> list[Card]:
    def shown(cell: Cell) -> Input:
        return Input(cell.text, cell in faults)

    def card(number: int) -> Card:
        issue = _written(fields, number, roles)
        used = max((n for n, row in enumerate(issue.rows, 1) if not row.is_blank), default=0)
        rows = [list(map(shown, row)) for row in issue.rows[:used]]
        rows += [[Input()] * 3] * max(SPARE_ROWS, FEWEST_ROWS - used)
        own = [faults[cell] for cell in issue.cells if cell in faults]
        return Card(number, shown(issue.name), rows, shown(issue.step), own, issue.is_blank)

    return [card(number) for number in range(1, MOST_ISSUES + 1)]


def _written(fields: Fields, number: int, roles: Sequence[str]) -> WrittenIssue:
    name, *columns, step = (map(one_line, fields.getlist(key)) for key in blank_fields(number))
    where = f"issue {number}"
    headings = ("The option", *(f"The cell for {role}" for role in roles))
    rows = [
        Row(*(Cell(t, f"{h} in row {n} of {where}") for t, h in zip(texts, headings, strict=True)))
        for n, texts in enumerate(zip_longest(*columns, fillvalue=""), 1)
    ]
    return WrittenIssue(
        Cell(next(name, ""), f"The name of {where}"),
        rows,
        Cell(next(step, ""), f"The step of {where}"),
    )
