"""Places, from the results so far."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from statistics import fmean

from competitions.tournaments.draw.design import Design
from competitions.tournaments.draw.fixtures import Fixture


@dataclass
class Standing:
    """One entrant's record and place. A final decides places, but adds to no figure."""

    number: int
    is_out: bool = False
    """Whether the entrant has withdrawn, and so is listed last."""
    aims: list[float] = field(default_factory=list)
    points: int = 0
    opposition: float = 0
    """The mean score of the entrants that it has met."""
    figure: float = 0
    """What it is ranked by."""
    place: int = 0
    is_shared: bool = False
    tie_break: str = ""
    """What puts it above the next, if they have the same score."""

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
    """Return the standings, best first. Finalists are placed by how far they got."""
    rows = league_standings(design, fixtures)
    progress: dict[int, tuple[int, int]] = {}
    for number in range(design.rounds + 1, design.last_round + 1):
        for table in final_tables(rows, (each for each in fixtures if each.round == number)):
            progress |= {row.number: (-number, rank) for rank, row in enumerate(table)}
    for row in rows:
        row.is_out = row.number in out
    rows.sort(key=lambda row: (row.is_out, progress.get(row.number, (0, 0))))
    in_final = totals_of(each for each in fixtures if each.round > design.rounds)
    for row, below in pairwise(rows):
        if row.played and row.score == below.score and row.is_out == below.is_out:
            is_parted = progress.get(row.number) != progress.get(below.number)
            is_by_final = is_parted and below.number in in_final
            row.tie_break = "ahead in the final" if is_by_final else _league_tie_break(row, below)
    return _placed(rows)


def league_standings(design: Design, fixtures: Sequence[Fixture]) -> list[Standing]:
    """Rank entrants before any final: by score, opposition, the game's points, and then lot."""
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
        row.number, row.figure = number, fmean(row.aims or [0])
        row.opposition = fmean([scores[other] for other in met[number]] or [0])
    rows = design.chance.shuffled(rows, "lot")
    rows.sort(key=lambda row: (-row.score, -row.opposition, -row.points))
    return _placed(rows)


def final_tables(league: Sequence[Standing], fixtures: Iterable[Fixture]) -> list[list[Standing]]:
    """Rank each table of one round of the final: by score, points, and then league place."""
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


def final_tie_break(row: Standing, below: Standing, totals: Mapping[int, Standing]) -> str:
    """Return what puts an entrant above the next in a final, or "" if their scores differ."""
    own, other = totals[row.number], totals[below.number]
    if own.score != other.score:
        return ""
    if own.points != other.points:
        return f"ahead on points, {own.points} to {other.points}"
    return "ahead for its higher place before the final"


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


def _placed(rows: list[Standing]) -> list[Standing]:
    for place, row in enumerate(rows, 1):
        row.place = place
    return rows
