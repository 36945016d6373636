"""Results as rows, for JSON and for a spreadsheet."""

from collections.abc import Iterator, Sequence
from io import StringIO

from defusedcsv import csv

from competitions.tournaments.draw.standings import Standing
from referee.shapes import JsonObject

FIGURES = ("score", "played", "wins", "draws", "losses", "points")


def standing_rows(standings: Sequence[Standing], names: Sequence[str]) -> Iterator[JsonObject]:
    for row in standings:
        yield {
            "place": row.place,
            "name": names[row.number],
            **{figure: getattr(row, figure) for figure in FIGURES},
            "opposition": round(row.opposition, 2),
        }


def as_csv(rows: Sequence[JsonObject]) -> bytes:
    """Return the rows as CSV, with an apostrophe before text that could pass for a formula."""
    text = StringIO()
    # All text is quoted, since some spreadsheets also split at a semicolon or a tab.
    writer = csv.DictWriter(text, list(rows[0]) if rows else [], quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    # Excel takes a file for UTF-8 only if it begins with this mark.
    return text.getvalue().encode("utf-8-sig")
