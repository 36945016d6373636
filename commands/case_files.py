"""The files that hold a case: a case file, which has all of it, or a table of its points."""

import json
from pathlib import Path

from django.core.management import CommandError

from commands.decoding import decode
from commands.sheets import csv_rows, xlsx_sheets
from referee.bargaining.cells import BadTable
from referee.bargaining.scenario import LABEL_LIMIT, UNNAMED_ROLES, Role, Scenario
from referee.bargaining.table import Table, read_table
from referee.shapes import BadSetup

FORMAT = 1
MOST_BYTES = 2**20
TOO_LARGE = "That is over 1 MB, which is far more than a case needs."
ZIP = b"PK\x03\x04"


def case_file(scenario: Scenario) -> bytes:
    content = {"format": FORMAT, **scenario.as_setup()}
    return f"{json.dumps(content, ensure_ascii=False, indent=2)}\n".encode()


def read_case(path: str | Path) -> Scenario:
    """Read a case file, or a table with its walk-aways. Raises CommandError."""
    try:
        with Path(path).open("rb") as file:
            found = read_bytes(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except BadTable as error:
        raise CommandError(f"Cannot read {path}. {error}") from None
    if isinstance(found, Scenario):
        return found
    if found.walk_away is None:
        raise CommandError(
            f"{path} gives no walk-aways. Add a row with Walk-away as its issue, no option, and "
            "each role's points for no deal."
        )
    named = zip(found.roles, UNNAMED_ROLES, strict=True)
    roles = tuple(Role(name) if name else unnamed for name, unnamed in named)
    return Scenario(found.issues, found.walk_away, title=Path(path).stem[:LABEL_LIMIT], roles=roles)


def read_bytes(content: bytes) -> Scenario | Table:
    """Tell the kind of file by what it holds, whatever its name. Raises BadTable."""
    if len(content) > MOST_BYTES:
        raise BadTable(TOO_LARGE)
    if content.startswith(ZIP):
        return _only_table(xlsx_sheets(content))
    if (text := decode(content)) is None:
        raise BadTable("That is not a CSV file, an xlsx workbook or a case file.")
    if text.lstrip().startswith("{"):
        return _scenario(text)
    rows, delimiter = csv_rows(text)
    return read_table(rows, has_semicolons=delimiter == ";")


def _only_table(sheets: dict[str, list[list[str]]]) -> Table:
    """Return the one sheet that holds a table. The others may be notes."""
    tables, errors = {}, {}
    for name, rows in sheets.items():
        try:
            tables[name] = read_table(rows)
        except BadTable as error:
            errors[name] = error
    # A sheet with a bad cell may well be the one that was meant.
    faulty = [name for name, error in errors.items() if str(error).startswith("Row ")]
    if len(found := [*tables, *faulty]) > 1:
        raise BadTable(f"The sheets “{found[0]}” and “{found[1]}” both hold a table. Keep one.")
    if tables:
        return tables[found[0]]
    raise errors[found[0]] if found else next(iter(errors.values()), BadTable("It has no sheet."))


def _scenario(text: str) -> Scenario:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadTable(f"The case file is not JSON at {place}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise BadTable("The case file is not JSON that can be read.") from None
    if content.get("format", FORMAT) != FORMAT:
        raise BadTable(f'This site reads case files whose "format" is {FORMAT}.')
    try:
        return Scenario.from_setup(content)
    except BadSetup as error:
        raise BadTable(f"In a case file, {error}.") from None
