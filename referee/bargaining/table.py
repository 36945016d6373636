"""A scenario's issues and points as the rows of a spreadsheet, and back."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from referee.bargaining.cells import BadTable, Cell, CellReader, Row, WrittenIssue, one_line
from referee.bargaining.points import thousands_marks
from referee.bargaining.scenario import LABEL_LIMIT, MOST_WALK_AWAY, Issue, Scenario

MOST_ROWS, MOST_COLUMNS = 2000, len(ascii_uppercase)
LAYOUT = "A table has four columns: the issue, the option, and each role’s points."


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ISSUE_HEADING = _words(r"issues?(?:[ _]name)?:?")
OPTION_HEADING = _words(r"(?:option|choice|level|outcome|alternative)s?(?:[ _]name)?:?")
POINTS_HEADING = _words(r"^(?:points|pts)\b(?: for\b|:)?|(?:['’]s)?[ _]\(?(?:points|pts)\)?$")
UNREAD_HEADING = _words(r"(?:total|joint|sum|combined)\b.*|#|id|no\.?|index|row")
WALK_AWAY = _words(r"(?:walk[\W_]?aways?|batna)\b.*|no[ -]deal:?|reservation (?:value|point)s?:?")
TOTAL = _words(r"(?:totals?|sum|max|maximum)\b.*")
RANGE = _words(r"(.+?)(?: to | ?– ?| - )(.+?),? \(?(?:steps?(?: of)?|in steps of|by) (.+?)\)?")
ENDS = _words(r"(.+?) to (.+)")
NUMBER_LIKE = re.compile(r"[-+−–($€£ ]*\d")
RULE = re.compile(r"[-:]*")
"""A blank row, or the line under the headings of a table in Markdown."""


class Table(NamedTuple):
    issues: tuple[Issue, ...]
    walk_away: tuple[int, ...] | None
    roles: tuple[str, ...]
    """From the headings of the points. A name is empty where there is none."""

    def swapped(self) -> "Table":
        issues = tuple(Issue(each.name, each.options, each.points[::-1]) for each in self.issues)
        return Table(issues, self.walk_away and self.walk_away[::-1], self.roles[::-1])


def rows_of(scenario: Scenario) -> list[list[str | int]]:
    rows: list[list[str | int]] = [
        ["Issue", "Option", *(f"{role.name} points" for role in scenario.roles)]
    ]
    for issue in scenario.issues:
        rows += [[issue.name, *row] for row in zip(issue.options, *issue.points, strict=True)]
    return [*rows, ["Walk-away", "", *scenario.walk_away]]


def read_table(rows: Sequence[Sequence[str]], *, has_semicolons: bool = False) -> Table:
    """Read the rows of a sheet, from its first. Raises BadTable."""
    headings, body = _split(_cells(rows))
    columns = _columns(headings, body)
    lines = [[row[n] for n in columns] for row in body]
    points = [end for line in lines for cell in line[2:] for end in cell.text.split(" to ")]
    reader = CellReader(thousands_marks(points, has_semicolons=has_semicolons))
    for n, heading in enumerate(headings):
        # An unquoted "1,000" in a file with commas moves the rest of its row to the right.
        if n > max(columns) and not UNREAD_HEADING.fullmatch(heading):
            for cell in (row[n] for row in body if re.fullmatch(r"-?[\d.]+", row[n].text)):
                reader.refuse(cell, f"{LAYOUT} A comma in a number may have split it.")
    written, walk_aways = _group(lines, reader)
    if not written:
        raise BadTable(f"No issues were found. {LAYOUT}")
    issues = reader.issues([_as_price(each) for each in written])
    for again in walk_aways[1:]:
        reader.refuse(again.first, "The table has given the walk-aways already.")
    walk_away = [tuple(reader.points(c, MOST_WALK_AWAY) for c in row[1:]) for row in walk_aways]
    if reader.faults:
        raise BadTable(*reader.faults.values())
    roles = tuple(_role_in(headings[n]) for n in columns[2:])
    return Table(issues, walk_away[0] if walk_away else None, roles)


def _cells(rows: Sequence[Sequence[str]]) -> list[list[Cell]]:
    """Return the rows that hold anything, all of one width."""
    cells = []
    for number, row in enumerate(rows, 1):
        texts = list(map(one_line, row))
        if RULE.fullmatch("".join(texts)):
            continue
        if number > MOST_ROWS or any(texts[MOST_COLUMNS:]):
            raise BadTable(f"A table must lie within {MOST_ROWS:,} rows and columns A to Z.")
        padded = zip(texts + [""] * MOST_COLUMNS, ascii_uppercase, strict=False)
        cells.append([Cell(text, f"Row {number}, column {letter}") for text, letter in padded])
    return cells


def _filled(row: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _split(rows: list[list[Cell]]) -> tuple[list[str], list[list[Cell]]]:
    """Return each column's heading, which may be empty, and the rows below the headings."""
    wide = [n for n, row in enumerate(rows) if len(_filled(row)) >= 3]
    named = [n for n in wide if any(map(ISSUE_HEADING.fullmatch, _filled(rows[n])))]
    with_points = (n for n in wide if any(map(NUMBER_LIKE.match, _filled(rows[n])[-2:])))
    first_points = next(with_points, len(rows))
    above = [n for n in wide if n < first_points]
    if not (found := named[:1] or above[-1:]):
        return [""] * MOST_COLUMNS, rows
    top, *body = rows[found[0] :]
    headings = [cell.text for cell in top]
    # Where headings come again above each issue.
    body = [row for row in body if _filled(row) != _filled(top)]
    # Where "Points" is merged over the two roles' names.
    below = _filled(body[0]) if body else []
    if len(_filled(top)) == 3 and len(below) == 2 and not any(map(NUMBER_LIKE.match, below)):
        headings = [cell.text or old for cell, old in zip(body.pop(0), headings, strict=True)]
    return headings, body


def _columns(headings: list[str], body: list[list[Cell]]) -> list[int]:
    """Return the columns of the issue, the option and each seat's points."""
    wide = [row for row in body if len(_filled(row)) > 1]
    used = [n for n, each in enumerate(headings) if each or any(row[n].text for row in wide)]
    names = [
        n
        for pattern in (ISSUE_HEADING, OPTION_HEADING)
        for n in [n for n in used if pattern.fullmatch(headings[n])][:1]
    ]
    names = names if len(names) == 2 else used[:2]
    rest = [n for n in used if n not in names]
    headed = [n for n in rest if headings[n]]
    numeric = [
        n
        for n in headed or rest
        if not UNREAD_HEADING.fullmatch(headings[n])
        and 2 * sum(bool(NUMBER_LIKE.match(row[n].text)) for row in wide) > len(wide)
    ]
    for points in (headed, rest, numeric):
        if len(points) == 2:
            return names + points
    if len(numeric) > 2:
        letters = ", ".join(ascii_uppercase[n] for n in numeric)
        raise BadTable(f"Columns {letters} could all be points. {LAYOUT}")
    raise BadTable(f"Two columns of points were not found. {LAYOUT}")


def _group(lines: list[list[Cell]], reader: CellReader) -> tuple[list[WrittenIssue], list[Row]]:
    """Return the issues, and the rows of walk-aways."""
    issues: dict[str, WrittenIssue] = {}
    walk_aways, name = [], None
    for line in lines:
        label, row = line[0], Row(*line[1:])
        if not row.is_blank and _is_walk_away(label, row, lines):
            walk_aways.append(row)
            continue
        if not row.option.text and TOTAL.fullmatch(label.text):
            continue
        if not label.text and line is lines[-1] and row.option.text.lower() in ("total", "sum"):
            reader.refuse(row.option, "Delete this row, or name its issue if it is an option.")
        # A merged cell has its text in its first row only.
        name = label if label.text or not (name and name.text) else name
        if not row.is_blank:
            issues.setdefault(name.text.casefold(), WrittenIssue(name)).rows.append(row)
    return list(issues.values()), walk_aways


def _is_walk_away(label: Cell, row: Row, lines: list[list[Cell]]) -> bool:
    if not label.text:
        # "No deal" could well be an option of the issue above.
        return row.option.text.lower().startswith(("walk-away", "walk away", "walkaway", "batna"))
    if not WALK_AWAY.fullmatch(label.text):
        return False
    # "Walk-away fee" is an issue if it has a second option.
    after = lines[lines.index([label, *row]) + 1 :][:1]
    continued = any(not each[0].text and each[1].text for each in after)
    is_repeated = sum(each[0].text == label.text and bool(each[1].text) for each in lines) > 1
    return not row.option.text or not (continued or is_repeated or RANGE.fullmatch(row.option.text))


def _as_price(issue: WrittenIssue) -> WrittenIssue:
    """Turn one row of "$8,000 to $9,000 step 250", "0 to 40", "40 to 0" into its two ends."""
    option, *points = issue.rows[0]
    if len(issue.rows) > 1 or not (price := RANGE.fullmatch(option.text[: 3 * LABEL_LIMIT])):
        return issue
    for cell in points:
        if not ENDS.fullmatch(cell.text):
            raise BadTable(cell.fault("Give the points at both ends of the range, as in 0 to 40."))
    ends = [(option, price.groups())] + [(cell, ENDS.findall(cell.text)[0]) for cell in points]
    rows = [Row(*(Cell(texts[n], cell.place) for cell, texts in ends)) for n in (0, 1)]
    return WrittenIssue(issue.name, rows, Cell(price[3], f"{option.place}, as its step,"))


def _role_in(heading: str) -> str:
    is_suffixed = heading.endswith(" points") and not heading.endswith(("'s points", "’s points"))
    name = (
        heading.removesuffix(" points") if is_suffixed else POINTS_HEADING.sub("", heading).strip()
    )
    is_bracketed = not is_suffixed and name.startswith("(") and name.endswith(")")
    return (name[1:-1] if is_bracketed else name)[:LABEL_LIMIT]
