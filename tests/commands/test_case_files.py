import json
from dataclasses import replace
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from commands.case_files import case_file, read_bytes, read_case
from commands.sheets import as_csv, as_xlsx
from referee.bargaining.cells import BadTable, one_line
from referee.bargaining.scenario import Issue, Role, Scenario
from referee.bargaining.table import Table, rows_of

CLEAN = """\
Issue,Option,Café,Baker
Fee,$50k,1000,-500
Fee,10%,0,40
Start,1 June,30,0
Start,1 July,0,2000
Walk-away,,10,5
"""
TABLE = Table(
    (
        Issue("Fee", ("$50k", "10%"), ((1000, 0), (-500, 40))),
        Issue("Start", ("1 June", "1 July"), ((30, 0), (0, 2000))),
    ),
    (10, 5),
    ("Café", "Baker"),
)
SCENARIO = Scenario(TABLE.issues, (10, 5), roles=(Role("Café"), Role("Baker")))
SEMICOLONS = CLEAN.replace(",", ";")
LINES = CLEAN.splitlines()


def read(text):
    return read_bytes(text.encode())


def fault(content):
    with pytest.raises(BadTable) as caught:
        read_bytes(content.encode() if isinstance(content, str) else content)
    return str(caught.value)


def workbook(*sheets, formats=None):
    book, content = Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for place, number_format in (formats or {}).items():
            sheet[place].number_format = number_format
    book.save(content)
    return content.getvalue()


AS_PEOPLE_SAVE_IT = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "a title": f"Bakery, autumn term, week 3\n\n{CLEAN}",
    "blank rows and columns": "".join(f",{line.replace(',', ',,', 1)},\n,,,\n" for line in LINES),
    "merged cells": CLEAN.replace("Fee,10%", ",10%").replace("Start,1 July", ",1 July"),
    "a row for the issue": CLEAN.replace("Start,", ",").replace(",1 June", "Start\n,1 June"),
    "1,000": CLEAN.replace("1000", '"1,000"'),
    "1,000 among semicolons": SEMICOLONS.replace("1000", "1,000").replace("2000", "2,000"),
    "1 000": CLEAN.replace("1000", "1 000").replace("2000", "2\N{NARROW NO-BREAK SPACE}000"),
    "1.000 among semicolons": SEMICOLONS.replace("1000", "1.000").replace("40", "40,00"),
    "a Unicode minus": CLEAN.replace("-500", "−500"),
    "brackets": CLEAN.replace("-500", "(500)"),
    "a separate accent": CLEAN.replace("é", "e\N{COMBINING ACUTE ACCENT}"),
    "40.0": CLEAN.replace("40", "40.0"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "notes": CLEAN.replace("Baker", "Baker,Notes").replace(",40", ",40,too low") + "\nBy Dr Lee",
    "joint points": "\n".join([f"{LINES[0]},Joint", *(f"{line},7" for line in LINES[1:])]),
    "a total": f"{CLEAN}Total,,1030,1540",
    "BATNA": CLEAN.replace("Walk-away,", "BATNA,Another baker"),
    "the walk-away as an option": CLEAN.replace("Walk-away,", ",Walk away"),
    "other headings": CLEAN.replace(
        "Issue,Option,Café,Baker", "Sujet,Choix,Points (Café),Baker’s points"
    ),
    "merged headings": CLEAN.replace("Café,Baker", "Points,\n,,Café,Baker"),
    "headings for each issue": CLEAN.replace("Start,1 June", f"{LINES[0]}\nStart,1 June"),
    "Markdown": "".join(f"| {line.replace(',', ' | ')} |\n|---|---|---|---|\n" for line in LINES),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_table_as_people_save_it_reads_like_a_clean_one(way):
    assert read(AS_PEOPLE_SAVE_IT[way]) == TABLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_in_any_usual_encoding(encoding):
    assert read_bytes(CLEAN.encode(encoding)) == TABLE


def test_a_table_needs_neither_headings_nor_walk_aways():
    assert read("\n".join(LINES[1:-1])) == Table(TABLE.issues, None, ("", ""))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (CLEAN.replace("40", "forty"), "Row 3, column D holds “forty”. Write a whole number"),
        ("Title\n\n" + CLEAN.replace("40", ""), "Row 5, column D is empty"),
        (CLEAN.replace("40", "4.5"), "Row 3, column D holds “4.5”"),
        (CLEAN.replace("40", "40%"), "Row 3, column D holds “40%”"),
        (CLEAN.replace("40", "100001"), "holds “100001”. Points run from -100,000 to 100,000"),
        (CLEAN.replace("1000", "1.000"), "Row 2, column C holds “1.000”. If that means 1000"),
        (SEMICOLONS.replace("1000", "1,000").replace("40", "40,0"), "holds “1,000”. If that"),
        (SEMICOLONS.replace("1000", "1,000").replace("2000", "2.000"), "holds “1,000”. If that"),
        (SEMICOLONS.replace("1000", "1.000").replace("40", "40.0"), "holds “1.000”. If that"),
        (CLEAN.replace("1000", "1,500"), "Row 2, column E holds “-500”"),
        (CLEAN.replace("10%", "$50K"), "Row 3, column B holds “$50K”. Another option has"),
        (CLEAN.replace("Fee,10%,0,40\n", ""), "Row 2, column A holds “Fee”. An issue needs"),
        ("\n".join(LINES[1:]).replace("1000,-500", "1000,x"), "Row 1, column D holds “x”"),
        (f"{CLEAN}BATNA,,1,2", "Row 7, column C holds “1”. The table has given"),
        (CLEAN.replace("Walk-away,", ",Total"), "Row 6, column B holds “Total”"),
        ("\n".join([f"{LINES[0]},Cook", *(f"{n},7" for n in LINES[1:])]), "C, D, E could all be"),
        ("".join(f"I{n},{o},1,2\n" for n in range(9) for o in "ab"), "at most 8 issues"),
        ("".join(f"Fee,{n},1,2\n" for n in range(51)), "Row 51, column B holds “50”. An issue"),
        ("Price,1 to 9 step 3,0 to 9,9 to 0", "Such steps do not lead from 1 to 9"),
        ("Price,0 to 50 step 1,0 to 9,9 to 0", "That makes 51 options"),
        ("Price,$1k to $9k step 2m,0 to 9,9 to 0", "the same unit"),
        ("Price,1 to 9 step 2,0 to 9,9", "Row 1, column D holds “9”. Give the points at both"),
        ("", "A table has four columns"),
        ("Dear class,\nsee you on Monday.", "A table has four columns"),
        (b"\xd0\xcf\x11\xe0\0\0\0", "not a CSV file"),
        (b"PK\x03\x04 cut short", "not a workbook that can be read"),
        ('{"issues": [}', "not JSON at line 1, column 13"),
        ('{"format": 2}', 'whose "format" is 1'),
        ('{"format": 1}', '"issues" must be a list'),
    ],
    ids=lambda each: repr(each[-24:]),
)
def test_what_cannot_be_read_for_certain_is_named(text, told):
    assert told in fault(text)


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("$8,000 to $9,500 step 500", ("$8,000", "$8,500", "$9,000", "$9,500")),
        ("$50k to $57.5k step 2.5k", ("$50.0k", "$52.5k", "$55.0k", "$57.5k")),
        ("1 day to 4 days by 1", ("1 day", "2 days", "3 days", "4 days")),
        ("10 to -5% in steps of 5%", ("10%", "5%", "0%", "-5%")),
    ],
)
def test_a_range_gives_each_step_and_even_points(written, options):
    table = read(f"Price;{written};0 to 3,000;10 to 0")
    assert table.issues == (Issue("Price", options, ((0, 1000, 2000, 3000), (10, 7, 3, 0))),)


def test_a_workbook_is_read_as_its_sheet_shows_it():
    rows = [
        ["Issue", "Option", "Buyer", "Seller"],
        ["Terms", 0.1, 40.0, 0.1 * 3 * 100],
        [None, date(2027, 6, 1), -1000, 0],
        [None, 50000, 0, 0],
    ]
    formats = {"B2": "0%", "B4": '"$"#,##0', "C3": "#,##0;(#,##0)"}
    (issue,) = read_bytes(workbook([["Notes"]], rows, formats=formats)).issues
    assert issue == Issue("Terms", ("10%", "1 June 2027", "$50,000"), ((40, -1000, 0), (30, 0, 0)))


def test_a_workbook_with_two_tables_is_refused():
    assert "both hold a table" in fault(workbook(rows_of(SCENARIO), rows_of(SCENARIO)))


def test_a_large_file_is_refused_unread():
    assert "over 1 MB" in fault(CLEAN + "\n" * 2**20)
    packed = BytesIO(as_xlsx(rows_of(SCENARIO)))
    with ZipFile(packed, "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", " " * 6_000_000)
    assert "workbook is too large" in fault(packed.getvalue())


AWKWARD = ["=1+1", "-5%", "$50k", "'=x", "1.000", "007", "a;b|c", '"x"', "Walk-away", "No deal"]
AWKWARD += ["Total", "Issue", "Option", "1 to 5 step 1", "(points)", "@home", "#N/A", "---"]
NAMES = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=8).map(one_line).filter(bool)


@st.composite
def scenarios(draw):
    def names(most):
        return draw(st.lists(NAMES, min_size=2, max_size=most, unique_by=str.casefold))

    def points(count):
        return tuple(draw(st.integers(-100_000, 100_000)) for _ in range(count))

    issues = [(name, tuple(names(3))) for name in names(3)]
    return Scenario(
        tuple(Issue(name, o, (points(len(o)), points(len(o)))) for name, o in issues),
        points(2),
        roles=tuple(map(Role, names(2))),
    )


@settings(max_examples=25, deadline=None, derandomize=True)
@given(scenarios())
def test_every_download_reads_back_the_same(scenario):
    table = Table(scenario.issues, scenario.walk_away, tuple(r.name for r in scenario.roles))
    assert read_bytes(as_csv(rows_of(scenario))) == table
    assert read_bytes(as_xlsx(rows_of(scenario))) == table
    assert read_bytes(case_file(scenario)) == scenario


def test_a_spreadsheet_runs_nothing_in_a_download():
    rows = [["=1+1", "-5%", "$50k", -5]]
    assert as_csv(rows).decode("utf-8-sig") == '"\'=1+1","\'-5%","$50k",-5\r\n'
    (cells,) = load_workbook(BytesIO(as_xlsx(rows))).active.rows
    assert [cell.data_type for cell in cells] == ["s", "s", "s", "n"]


def test_a_command_reads_a_table_or_a_case_file(tmp_path):
    (table := tmp_path / "bakery.csv").write_text(CLEAN, "utf-8")
    (whole := tmp_path / "any.json").write_text(json.dumps(SCENARIO.as_setup()))
    assert read_case(table) == replace(SCENARIO, title="bakery")
    assert read_case(whole) == SCENARIO


def test_a_command_does_not_guess_the_walk_aways(tmp_path):
    (table := tmp_path / "bakery.csv").write_text("\n".join(LINES[:-1]), "utf-8")
    with pytest.raises(CommandError, match="gives no walk-aways"):
        read_case(table)
