"""Who sits at which table in a round."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, permutations, product
from math import ceil

from competitions.tournaments.draw.design import Design, System
from competitions.tournaments.draw.fixtures import Fixture, Meetings, Seating, table_fixtures
from competitions.tournaments.draw.standings import (
    Standing,
    by_score,
    final_tables,
    league_standings,
)
from competitions.tournaments.draw.swiss import swiss_pairs


def draw_round(
    design: Design, number: int, earlier: Sequence[Fixture], out: Collection[int] = ()
) -> list[Fixture]:
    """Return a round's fixtures, without those who are `out`. The draw is deterministic."""
    if design.roles:
        tables = _across_roles(design, number, out)
    else:
        drawn = _tables(design, number, earlier, out)
        present = ([n for n in table if n is not None and n not in out] for table in drawn)
        tables = [[*each, *[None] * design.seats][: design.seats] for each in present if each]
    return [
        fixture
        for index, table in enumerate(tables)
        for fixture in table_fixtures(design, number, index, table)
    ]


def _tables(
    design: Design, number: int, earlier: Sequence[Fixture], out: Collection[int]
) -> list[Seating]:
    is_final = number > design.rounds
    league = (league_standings if is_final else by_score)(design, earlier)
    playing = [row for row in league if row.number not in out]
    if is_final:
        return _final(design, number, playing, earlier)
    if design.system == System.ROUND_ROBIN:
        return _round_robin(design, number)
    if design.system == System.SWISS:
        chance = design.chance.branch("swiss", number)
        return swiss_pairs(playing, _meetings(earlier), design.rounds - number, chance)
    mixed = design.chance.shuffled((row.number for row in playing), "tables", number)
    return _balanced(mixed, design.seats, _meetings(earlier))


def _across_roles(design: Design, number: int, out: Collection[int]) -> list[Seating]:
    """Pair one role with the other, moved along by a new distance in each round."""
    size = design.opponents
    first, second = (
        [None if n in out else n for n in side] + [None] * (size - len(side))
        for side in design.sides
    )
    shift = design.chance.shuffled(range(size), "shifts")[(number - 1) % size]
    pairs = zip(first, second[shift:] + second[:shift], strict=True)
    return [pair for pair in pairs if pair != (None, None)]


def _meetings(fixtures: Sequence[Fixture]) -> Meetings:
    tables = {(each.round, each.table): set(each.entrants) for each in fixtures}
    return Counter((a, b) for table in tables.values() for a, b in permutations(table, 2))


def _round_robin(design: Design, number: int) -> list[Seating]:
    """Pair a round by the circle method. With an odd number, the last place is spare."""
    last, *circle = reversed(range(design.rounds + 1))
    order = [last, *circle[number - 1 :], *circle[: number - 1]]
    return [
        [each for each in (order[n], order[-1 - n]) if each < design.entrants]
        for n in range(len(order) // 2)
    ]


def _balanced(playing: Sequence[int], seats: int, met: Meetings) -> list[Seating]:
    """Split entrants into tables of near equal size, swapping any two to lessen repeats."""
    count = ceil(len(playing) / seats)
    tables = [list(playing[start::count]) for start in range(count)]

    def repeats(entrant: int, table: list[int], besides: int) -> int:
        return sum(met.get((entrant, other), 0) for other in table if other != besides)

    has_swapped = bool(met)
    while has_swapped:
        has_swapped = False
        for one, other in combinations(tables, 2):
            for i, j in product(range(len(one)), range(len(other))):
                a, b = one[i], other[j]
                now = repeats(a, one, a) + repeats(b, other, b)
                if now and repeats(b, one, a) + repeats(a, other, b) < now:
                    one[i], other[j], has_swapped = b, a, True
    return list(tables)


def _final(
    design: Design, number: int, league: Sequence[Standing], earlier: Sequence[Fixture]
) -> list[Seating]:
    """Seat a round of the final, best against worst. A loser goes on if its winner withdrew."""
    places = design.places_in(number)
    if number > design.rounds + 1:
        before = (each for each in earlier if each.round == number - 1)
        winners = {table[0].number for table in final_tables(league, before) if table}
        league = [row for row in league if row.number in winners]
    left = [*(row.number for row in league), *[None] * places][:places]
    if design.system == System.TABLES:
        return [left]
    return [[left[n], left[-1 - n]] for n in range(places // 2)]
