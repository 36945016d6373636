"""Places, from the results so far."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, groupby, pairwise
from statistics import fmean

from competitions.tournaments.draw.adjusting import RoundResult, adjusted
from competitions.tournaments.draw.design import Design
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.gaps import RISK, clear_gaps
from competitions.tournaments.draw.measures import measure_of
from referee.shapes import Seat

HOUSE = -1
ERRORS_IN_A_MARGIN = 2


@dataclass
class Standing:
    """One entrant's record and place. A final decides places, but adds to no figure."""

    number: int
    is_out: bool = False
    """Whether the entrant has withdrawn, and so is listed last."""
    role: Seat | None = None
    """The seat that it keeps. It is then placed among those with the same one."""
    aims: list[float] = field(default_factory=list)
    points: int = 0
    opposition: float = 0
    """The mean score of the entrants that it has met."""
    mean: float = 0
    """Of its matches, by the tournament's measure."""
    figure: float = 0
    """What it is ranked by: its mean, adjusted for its setups and opponents."""
    margin: float = 0
    """How far luck may have moved the figure, either way."""
    written: str = ""
    """The figure as it is shown."""
    place: int = 0
    is_shared: bool = False
    tie_break: str = ""
    """What puts it above the next, if they have the same score and places go by that."""

    @property
    def sign(self) -> str:
        """The "=" that is written before a shared place."""
        return "=" if self.is_shared else ""

    @property
    def score(self) -> float:
        return sum(self.aims)

    @property
    def played(self) -> int:
        return len(self.aims)

    @property
    def wins(self) -> int:
        return self.aims.count(1)

    @property
    def losses(self) -> int:
        return self.aims.count(0)

    @property
    def draws(self) -> int:
        return self.played - self.wins - self.losses


def standings(design: Design, fixtures: Sequence[Fixture], out: Collection[int]) -> list[Standing]:
    """Return the standings, role by role and best first. Finalists go by how far they got."""
    rows = league_standings(design, fixtures)
    progress: dict[int, tuple[int, int]] = {}
    for number in range(design.rounds + 1, design.last_round + 1):
        in_round = [each for each in fixtures if each.round == number]
        for table in final_tables(rows, in_round):
            ranks = final_ranks(design, table, in_round)
            progress |= {row.number: (-number, n) for row, n in zip(table, ranks, strict=True)}
    for row in rows:
        row.is_out = row.number in out
    rows.sort(key=lambda row: (row.role or 0, row.is_out, progress.get(row.number, (0, 0))))
    if design.ranking:
        levels = [(row.is_out, progress.get(row.number, row.place)) for row in rows]
        return _placed(rows, levels)
    in_final = totals_of(each for each in fixtures if each.round > design.rounds)
    for row, below in pairwise(rows):
        if row.played and row.score == below.score and row.is_out == below.is_out:
            is_parted = progress.get(row.number) != progress.get(below.number)
            is_by_final = is_parted and below.number in in_final
            row.tie_break = "ahead in the final" if is_by_final else _league_tie_break(row, below)
    return _placed(rows, range(len(rows)))


def league_standings(design: Design, fixtures: Sequence[Fixture]) -> list[Standing]:
    """Rank entrants before any final. Neighbours share a place unless their gap is clear."""
    rows = by_score(design, fixtures)
    if not design.ranking:
        return rows
    played = [each for each in fixtures if each.aims and each.round <= design.rounds]
    ranked: list[Standing] = []
    for numbers in map(set, design.sides):
        side = [row for row in rows if row.number in numbers]
        error = _give_figures(design, side, played)
        side.sort(key=lambda row: (not row.played, -row.figure))
        for _, group in groupby(side, lambda row: not row.played):
            alike = list(group)
            gaps = clear_gaps([row.figure for row in alike], error, RISK / len(design.sides))
            for row, level in zip(alike, accumulate([len(ranked), *gaps]), strict=True):
                row.place = level
            ranked += alike
    return _placed(ranked, [row.place for row in ranked])


def by_score(design: Design, fixtures: Sequence[Fixture]) -> list[Standing]:
    """Order entrants by score, opposition, the game's points and then lot, as a Swiss pairs."""
    played = [each for each in fixtures if each.aims and each.round <= design.rounds]
    totals = totals_of(played)
    rows = [totals[number] for number in range(design.entrants)]
    met: dict[int, list[int]] = defaultdict(list)
    for fixture in played:
        seated = fixture.seated.values()
        for own in seated:
            met[own] += (other for other in seated if other != own)
    scores = [row.score for row in rows]
    for number, row in enumerate(rows):
        row.number, row.role = number, design.roles[number] if design.roles else None
        row.opposition = fmean([scores[other] for other in met[number]] or [0])
        row.mean, row.figure, row.written = fmean(row.aims or [0]), row.score, f"{row.score:g}"
    rows = design.chance.shuffled(rows, "lot")
    has_points = design.game.has_winner
    rows.sort(key=lambda row: (-row.score, -row.opposition, -row.points * has_points))
    return _placed(rows, range(len(rows)))


def _give_figures(design: Design, rows: Sequence[Standing], played: Sequence[Fixture]) -> float:
    """Give these entrants their means and figures, and return a figure's standard error."""
    measure = measure_of(design)
    values: dict[int, list[float]] = {row.number: [] for row in rows}
    alike: dict[tuple[int, Seat], list[tuple[int, int, float]]] = defaultdict(list)
    for fixture in played:
        for seat, number in fixture.seated.items():
            if number in values:
                values[number].append(value := measure.of(fixture, seat))
                # At a larger table the seats are drawn afresh, and everyone has every role.
                key, opponent = (seat, fixture.entrants[1 - seat]) if design.seats == 2 else (0, 0)
                alike[fixture.round, key].append(
                    (number, HOUSE if opponent is None else opponent, value)
                )
    everything = [value for each in values.values() for value in each] or [0]
    fit = adjusted(list(_against_the_same_seat(alike)))
    usual, least, most = fmean(everything), min(everything), max(everything)
    for row in rows:
        row.mean = fmean(values[row.number] or [0])
        row.figure = min(max(usual + fit.edges.get(row.number, 0), least), most)
        row.margin = ERRORS_IN_A_MARGIN * fit.error
        row.written = measure.written(row.figure) if row.played else ""
    return fit.error


def _against_the_same_seat(
    alike: Mapping[tuple[int, Seat], Sequence[tuple[int, int, float]]],
) -> Iterator[RoundResult]:
    """Yield each entrant's rounds, less the mean of those who had the same seats in them."""
    edges = defaultdict(list)
    for (number, _), results in alike.items():
        usual = fmean([value for *_, value in results])
        for entrant, opponent, value in results:
            edges[entrant, number, opponent].append(value - usual)
    return (RoundResult(*key, sum(each) / len(each)) for key, each in edges.items())


def final_tables(league: Sequence[Standing], fixtures: Iterable[Fixture]) -> list[list[Standing]]:
    """Rank each table of one round of the final: by score, points, and then the league's order."""
    tables = defaultdict(list)
    for fixture in fixtures:
        tables[fixture.table].append(fixture)
    ranked = []
    for table in tables.values():
        totals, seated = totals_of(table), {n for each in table for n in each.seated.values()}
        rows = [row for row in league if row.number in seated]
        rows.sort(key=lambda r: (-totals[r.number].score, -totals[r.number].points))
        ranked.append(rows)
    return ranked


def final_ranks(
    design: Design, table: Sequence[Standing], in_round: Sequence[Fixture]
) -> list[int]:
    """Number a table of the final from 0. In the last round, those whom nothing parts are equal."""
    if in_round[0].round < design.last_round:
        return list(range(len(table)))
    totals = totals_of(in_round)
    keys = [(totals[row.number].score, totals[row.number].points, row.place) for row in table]
    return [keys.index(key) for key in keys]


def final_tie_break(row: Standing, below: Standing, totals: Mapping[int, Standing]) -> str:
    """Return what puts an entrant above the next in a final, or "" if their scores differ."""
    own, other = totals[row.number], totals[below.number]
    if own.score != other.score:
        return ""
    if own.points != other.points:
        return f"ahead on points, {own.points} to {other.points}"
    return "ahead for being listed higher before the final"


def totals_of(fixtures: Iterable[Fixture]) -> defaultdict[int, Standing]:
    """Return each entrant's results and points in these fixtures."""
    totals: defaultdict[int, Standing] = defaultdict(lambda: Standing(0))
    for fixture in fixtures:
        for seat, number in fixture.seated.items() if fixture.aims else ():
            totals[number].aims.append(fixture.aims[seat])
            totals[number].points += fixture.points[seat] if fixture.points else 0
    return totals


def _league_tie_break(row: Standing, below: Standing) -> str:
    if row.opposition != below.opposition:
        own, other = row.opposition, below.opposition
        digits = next(n for n in count(2) if round(own, n) != round(other, n))
        return f"ahead on opponents’ scores, {own:.{digits}f} to {other:.{digits}f}"
    if row.points != below.points:
        return f"ahead on points, {row.points} to {below.points}"
    return "ahead by lot"


def _placed(rows: list[Standing], levels: Iterable[object]) -> list[Standing]:
    """Number each role's rows from 1. Neighbours of one level share the first of their places."""
    above: dict[Seat | None, int] = defaultdict(int)
    for (role, _), group in groupby(zip(rows, levels, strict=True), lambda p: (p[0].role, p[1])):
        sharing = [row for row, _ in group]
        for row in sharing:
            row.place, row.is_shared = above[role] + 1, len(sharing) > 1
        above[role] += len(sharing)
    return rows
