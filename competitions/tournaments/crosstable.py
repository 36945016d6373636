"""Every result of a tournament, as rows of cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from competitions.tournaments.draw.design import System
from competitions.tournaments.draw.measures import SCORE, measure_of
from competitions.tournaments.draw.standings import Standing
from competitions.tournaments.results import Results

SIGNS = {1.0: "1", 0.5: "½", 0.0: "0"}
WORDS = {1.0: "won", 0.5: "drew", 0.0: "lost"}
HOUSE = "House"


@dataclass(frozen=True)
class Link:
    match_id: int
    sign: str
    outcome: str
    label: str


@dataclass(frozen=True)
class Line:
    standing: Standing
    name: str
    role: str
    cells: list[list[Link]]


@dataclass(frozen=True)
class Crosstable:
    headings: list[str]
    rows: list[Line]
    is_by_opponent: bool


def crosstable(results: Results, shown: Sequence[Standing]) -> Crosstable:
    """Build the table, with a column for each opponent in a round robin, or else each round."""
    design, names, measure = results.design, results.names, measure_of(results.design)
    lines = {row.number: str(line) for line, row in enumerate(results.standings, 1)}
    by_opponent = design.rounds if design.system == System.ROUND_ROBIN else 0
    cells: dict[int, dict[str, list[Link]]] = {row.number: defaultdict(list) for row in shown}
    for fixture in (each for each in results.fixtures if each.aims):
        for seat, number in (each for each in fixture.seated.items() if each[1] in cells):
            others = [each for each in fixture.seated.values() if each != number]
            heading = round_name = design.round_name(fixture.round)
            if fixture.round <= by_opponent:
                heading = lines[others[0]] if others else HOUSE
            where = f"{round_name.lower()}, table {fixture.table + 1}"
            if design.seats == 2:
                where = f"against {names[others[0]] if others else 'the house'}"
            if measure is SCORE or fixture.round > design.rounds:
                sign, outcome = SIGNS[fixture.aims[seat]], WORDS[fixture.aims[seat]]
            else:
                sign, outcome = measure.written(measure.of(fixture, seat)).removesuffix(".0"), ""
            label = f"{names[number]} {outcome or f'had {sign}'}, {where}"
            cells[number][heading].append(Link(fixture.match_id, sign, outcome, label))
    headings = list(lines.values()) if by_opponent else []
    headings += [HOUSE] if any(HOUSE in each for each in cells.values()) else []
    headings += map(design.round_name, range(by_opponent + 1, results.tournament.round + 1))
    rows = [
        Line(
            row,
            names[row.number],
            "" if row.role is None else design.role_names[row.role],
            [cells[row.number][heading] for heading in headings],
        )
        for row in shown
    ]
    return Crosstable(headings, rows, bool(by_opponent))
