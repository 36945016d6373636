"""Rows of cells, to and from CSV and xlsx. Text stays text both ways."""

import csv
import re
import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from io import BytesIO, StringIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from referee.bargaining.cells import BadTable
from referee.bargaining.table import MOST_COLUMNS, MOST_ROWS

Rows = Sequence[Sequence[str | int]]

MOST_UNPACKED = 5 * 2**20
MOST_SHEETS = 10
# In order of preference, since a comma is also found in numbers.
DELIMITERS = "\t;|,"
# A spreadsheet runs such a cell, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[-+=@|%]")

# It warns of each feature that it does not keep, and only values are wanted.
warnings.filterwarnings("ignore", module="openpyxl")


def csv_rows(text: str) -> tuple[list[list[str]], str]:
    """Return the rows of a file or of pasted cells, and their delimiter. Raises BadTable."""
    text = text.rstrip(f"{DELIMITERS} \r\n")
    if max(text.count("\n"), text.count("\r")) >= MOST_ROWS:
        raise BadTable(f"A table has at most {MOST_ROWS:,} rows.")
    try:
        read = {each: _split(text, each) for each in DELIMITERS}
    except csv.Error:
        raise BadTable("A cell is far too long. A quotation mark may be left open.") from None
    wide = {each: sum(len(row) >= 3 for row in rows) for each, rows in read.items()}
    delimiter = next(each for each in DELIMITERS if 2 * wide[each] >= max(wide.values()))
    return [list(map(_unescaped, row)) for row in read[delimiter]], delimiter


def as_csv(rows: Rows) -> bytes:
    text = StringIO()
    # All text is quoted, since some spreadsheets also split at a semicolon or a tab.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_escaped, row) for row in rows)
    # Excel takes a file for UTF-8 only if it begins with this mark.
    return text.getvalue().encode("utf-8-sig")


def xlsx_sheets(content: bytes) -> dict[str, list[list[str]]]:
    """Return each visible sheet's rows, as the sheet shows them. Raises BadTable."""
    # Imported here, since it takes longer than the rest of a command's start.
    from openpyxl import load_workbook

    try:
        # Reading stops at a part's stated size, so that size can be trusted.
        if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > MOST_UNPACKED:
            raise BadTable("That workbook is too large. Copy the table into a new one.")
        book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return {
            sheet.title: [
                [_shown(cell.value, cell.number_format or "") for cell in row]
                for row in _rows_in(sheet)
            ]
            for sheet in visible[:MOST_SHEETS]
        }
    except BadTable:
        raise
    except Exception:
        # A damaged workbook can fail anywhere in the zip, XML or spreadsheet library.
        raise BadTable("That is not a workbook that can be read. Save it as xlsx or CSV.") from None


def as_xlsx(rows: Rows) -> bytes:
    from openpyxl import Workbook

    book, content = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(list(row))
    for column in sheet.columns:
        for cell in (each for each in column if isinstance(each.value, str)):
            cell.data_type, cell.number_format = "s", "@"
    for letter in "ABCD":
        sheet.column_dimensions[letter].width = 24
    book.save(content)
    return content.getvalue()


def _split(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    return list(rows)


def _escaped(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _rows_in(sheet: Any) -> Iterator[Sequence[Any]]:
    # A sheet's stated size is often wrong. One row too many is read, so that it is refused.
    sheet.reset_dimensions()
    return islice(sheet.iter_rows(max_col=MOST_COLUMNS), MOST_ROWS + 1)


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, datetime) and value.time() == time():
        has_day = "d" in number_format.lower()
        return f"{value.day} {value:%B %Y}" if has_day else f"{value:%B %Y}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    # Never rounded as the sheet might show it, which would hide points that are not whole.
    size = abs(value) * (100 if "%" in number_format else 1)
    digits = f"{size:,.12g}" if "#,#" in number_format else f"{size:.12g}"
    # "[$-409]" names a language, and "[$€-407]" a currency too.
    currency = re.search("[$€£¥]", number_format.replace("[$", "["))
    unit = "%" * ("%" in number_format)
    return f"{'-' * (value < 0)}{currency[0] if currency else ''}{digits}{unit}"
