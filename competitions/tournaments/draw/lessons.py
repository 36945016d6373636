"""What a finished tournament has to teach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import sqrt
from statistics import correlation, fmean

from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.standings import Standing
from referee.phrases import counted
from referee.tendencies import Measured, Observation, Tendency, measured

MATCHES_DISCUSSED = 3
FEWEST_TO_TELL = 6
# Student's t. It is over the usual 2, because several tendencies are tried on few entrants.
CLEAR_T = 2.8


@dataclass(frozen=True)
class Finding:
    label: str
    top: str
    """The tendency's mean in the best third of the entrants, as it is shown."""
    bottom: str
    direction: int
    """1 if more of it went with winning, and -1 if less did."""


def findings(
    standings: Sequence[Standing], seen: Mapping[int, Iterable[Observation]]
) -> list[Finding]:
    """Return the tendencies that clearly went with results. `seen` is by entrant."""
    pairs: dict[Tendency, list[tuple[float, float]]] = defaultdict(list)
    for row in sorted((row for row in standings if row.aims), key=lambda row: -fmean(row.aims)):
        for each in measured(seen.get(row.number, ())):
            pairs[each.tendency].append((each.mean, fmean(row.aims)))
    found = (_finding(tendency, values) for tendency, values in pairs.items())
    return sorted(filter(None, found), key=lambda each: each.label)


def _finding(tendency: Tendency, pairs: Sequence[tuple[float, float]]) -> Finding | None:
    values, third = [value for value, _ in pairs], max(1, len(pairs) // 3)
    top, bottom = fmean(values[:third]), fmean(values[-third:])
    direction = clear_link(pairs)
    if direction * (top - bottom) <= 0:
        return None
    shown = (Measured(tendency, mean, third).value for mean in (top, bottom))
    return Finding(tendency.label, next(shown), next(shown), direction)


def clear_link(pairs: Sequence[tuple[float, float]]) -> int:
    """Return the sign of the pairs' correlation, or 0 if chance could explain it."""
    # Rounded, since means of equal values can differ in their last bit.
    xs, ys = ([round(pair[n], 9) for pair in pairs] for n in (0, 1))
    if len(pairs) < FEWEST_TO_TELL or len(set(xs)) == 1 or len(set(ys)) == 1:
        return 0
    r = correlation(xs, ys)
    is_clear = abs(r) * sqrt(len(pairs) - 2) > CLEAR_T * sqrt(max(0, 1 - r * r))
    return (1 if r > 0 else -1) * is_clear


@dataclass(frozen=True)
class Highlight:
    title: str
    why: str
    fixture: Fixture


def highlights(
    standings: Sequence[Standing],
    fixtures: Sequence[Fixture],
    names: Sequence[str],
    *,
    has_winner: bool = True,
) -> list[Highlight]:
    """Pick a few different matches that are worth discussing."""
    chosen: list[Highlight] = []
    left = [each for each in fixtures if each.aims]
    # Places in different roles cannot be compared.
    places = {row.number: row.place for row in standings if not row.is_out and row.role is None}
    kinds = (_top_two, _upsets, _widest) if has_winner else (_best_for_both, _worst_for_both)
    for kind in (*kinds, _longest, _longest, _longest):
        if best := max(kind(left, places, names), key=lambda each: each[0], default=None):
            chosen.append(best[1])
            left.remove(best[1].fixture)
    return chosen[:MATCHES_DISCUSSED]


Candidates = Iterator[tuple[float, Highlight]]
"""Possible highlights, each with how well it fits its kind."""


def _top_two(played: list[Fixture], places: dict[int, int], names: Sequence[str]) -> Candidates:
    top = [number for number, place in places.items() if place <= 2]
    if [places[number] for number in top] != [1, 2]:
        return
    for fixture in played:
        aims = {n: fixture.aims[seat] for seat, n in fixture.seated.items() if n in top}
        if len(aims) == 2:
            why = f"{names[top[0]]} and {names[top[1]]} came first and second. What set them apart?"
            fit = fixture.round + (aims[top[0]] - aims[top[1]]) / 3
            yield fit, Highlight("The top two meet", why, fixture)


def _upsets(played: list[Fixture], places: dict[int, int], names: Sequence[str]) -> Candidates:
    for fixture in played:
        aims = {n: fixture.aims[seat] for seat, n in fixture.seated.items() if n in places}
        for winner, loser in permutations(aims, 2):
            if (
                aims[winner] == 1
                and aims[loser] == 0
                and (gap := places[winner] - places[loser]) > 0
            ):
                why = (
                    f"{names[winner]} beat {names[loser]}, who finished "
                    f"{counted(gap, 'place')} higher. Was it luck, or a weak spot?"
                )
                yield gap, Highlight("The biggest upset", why, fixture)


def _widest(played: list[Fixture], places: dict[int, int], names: Sequence[str]) -> Candidates:
    for fixture in played:
        if fixture.points and 1 in fixture.aims:
            lead = fixture.points[fixture.aims.index(1)] - sorted(fixture.points)[-2]
            if lead > 0:
                why = f"It was won by {counted(lead, 'point')}. Where could that have been stopped?"
                yield lead, Highlight("A one-sided match", why, fixture)


def _best_for_both(
    played: list[Fixture], places: dict[int, int], names: Sequence[str]
) -> Candidates:
    why = "No two shares added up to more. What did each side give way on?"
    return ((sum(each.aims), Highlight("The most gained", why, each)) for each in played)


def _worst_for_both(
    played: list[Fixture], places: dict[int, int], names: Sequence[str]
) -> Candidates:
    why = "No two shares added up to less. Where did it go wrong?"
    return ((-sum(each.aims), Highlight("The least gained", why, each)) for each in played)


def _longest(played: list[Fixture], places: dict[int, int], names: Sequence[str]) -> Candidates:
    for fixture in played:
        why = f"It took {counted(fixture.steps, 'step')}. Which of them decided it?"
        yield fixture.steps, Highlight("A hard-fought match", why, fixture)
