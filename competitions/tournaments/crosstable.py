"""Every result of a tournament, as rows of cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from competitions.tournaments.draw.design import System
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
class Crosstable:
    headings: list[str]
    rows: list[tuple[Standing, str, list[list[Link]]]]


def crosstable(results: Results, shown: Sequence[Standing]) -> Crosstable:
    """Build the table, with a column for each opponent in a round robin, or else each round."""
    design, names = results.design, results.names
    places = {row.number: row.place for row in results.standings}
    by_opponent = design.rounds if design.system == System.ROUND_ROBIN else 0
    cells: dict[tuple[int, str], list[Link]] = defaultdict(list)
    for fixture in (each for each in results.fixtures if each.aims):
        for seat, number in fixture.seated.items():
            others = [each for each in fixture.seated.values() if each != number]
            heading = round_name = design.round_name(fixture.round)
            if fixture.round <= by_opponent:
                heading = str(places[others[0]]) if others else HOUSE
            aim, where = fixture.aims[seat], f"{round_name.lower()}, table {fixture.table + 1}"
            if design.seats == 2:
                where = f"against {names[others[0]] if others else 'the house'}"
            label = f"{names[number]} {WORDS[aim]}, {where}"
            cells[number, heading].append(Link(fixture.match_id, SIGNS[aim], WORDS[aim], label))
    headings = [str(row.place) for row in results.standings if by_opponent]
    headings += [HOUSE] if any(heading == HOUSE for _, heading in cells) else []
    headings += map(design.round_name, range(by_opponent + 1, results.tournament.round + 1))
    rows = [(row, names[row.number], [cells[row.number, h] for h in headings]) for row in shown]
    return Crosstable(headings, rows)
