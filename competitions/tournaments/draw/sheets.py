"""Results as rows, for JSON and for a spreadsheet."""

from collections.abc import Sequence
from io import StringIO

from defusedcsv import csv

from competitions.tournaments.draw.design import Design
from competitions.tournaments.draw.standings import Standing
from referee.shapes import JsonObject

FIGURES = ("score", "played", "wins", "draws", "losses", "points")
DIGITS = 4


def standing_row(design: Design, row: Standing, name: str, **extra: str) -> JsonObject:
    """Return a row of the standings. `mean` and `adjusted` are by the tournament's ranking."""
    record: JsonObject
    if design.game.has_winner:
        record = {figure: getattr(row, figure) for figure in FIGURES}
        record["opposition"] = round(row.opposition, 2)
    else:
        share = 2 * row.score / row.played - 1 if row.played else None
        record = {"played": row.played, "mean_share": share and round(share, DIGITS)}
    record = {"place": row.place, "name": name, **record, **extra, "shared": row.is_shared}
    if design.ranking:
        for key, value in {"mean": row.mean, "adjusted": row.figure}.items():
            record[key] = round(value, DIGITS) if row.played else None
    return record if row.role is None else record | {"role": design.role_names[row.role]}


def as_csv(rows: Sequence[JsonObject]) -> bytes:
    """Return the rows as CSV, with an apostrophe before text that could pass for a formula."""
    text = StringIO()
    # All text is quoted, since some spreadsheets also split at a semicolon or a tab.
    writer = csv.DictWriter(text, list(rows[0]) if rows else [], quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    # Excel takes a file for UTF-8 only if it begins with this mark.
    return text.getvalue().encode("utf-8-sig")
