"""Which package the Case bot proposes for a demand.

It starts from its best package and gives way issue by issue, so it never lists the packages.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from case.bot.belief import by_stake, stake_in
from case.bot.hearing import is_called
from case.knowledge import Knowledge
from referee.bargaining.scenario import Package
from referee.bots.active_tactics import ActiveTactics
from referee.bots.tactics import Tactic


class Level(NamedTuple):
    """One option of an issue, beside the bot's best option of that issue."""

    option: int
    cost: int
    gain: float
    """How far it goes towards the bot's worst option, from 0 to 1, by the options' order."""


def package_for(
    known: Knowledge, points: int, weights: Sequence[float], tactics: ActiveTactics
) -> tuple[Package, list[Tactic | None]]:
    """Return a package worth at least `points`, or else the best, and the tactics behind it."""
    levels = [_levels(known, at) for at in range(len(known.issues))]
    held = [own[0] for own in levels]
    aimed = {
        at: t for t in tactics.aimed("keep", "give")[::-1] for at in _issues(t, known, weights)
    }
    first, last = ([at for at in aimed if aimed[at].key == key] for key in ("give", "keep"))
    rest = [at for at in range(len(held)) if at not in aimed]
    trade = tactics.first("trade", "joint")

    def steps(issues: list[int]) -> Iterator[tuple[int, Level]]:
        return ((at, level) for at in issues for level in levels[at] if level.cost > held[at].cost)

    def value(step: tuple[int, Level]) -> tuple[float, int]:
        at, level = step
        cost = level.cost - held[at].cost
        return round(weights[at] * (level.gain - held[at].gain) * scale / cost, 6), cost

    # Steps of equal value are told apart by their size, so rounding errors must not decide.
    scale, best = sum(map(stake_in, known.issues)), known.best
    for issues in (first, rest, last):
        if issues is last and any(steps(first + rest)):
            break
        while True:
            spare = best - points - sum(level.cost for level in held)
            choices = list(steps(issues))
            if not trade:
                least = min((level.gain for _, level in choices), default=0)
                choices = [(at, level) for at, level in choices if level.gain == least]
            if not (choices := [(at, r) for at, r in choices if r.cost - held[at].cost <= spare]):
                break
            at, level = max(choices, key=value) if trade else choices[0]
            held[at] = level
    shaping = [trade or tactics.first("split"), *aimed.values()] if len(held) > 1 else []
    return tuple(level.option for level in held), shaping


def middle_of(known: Knowledge) -> Package:
    """Return the package that goes halfway on each issue, but no further than they ask."""
    levels = (_levels(known, at) for at in range(len(known.issues)))
    return tuple([level for level in own if level.gain <= 0.5][-1].option for own in levels)


def _levels(known: Knowledge, at: int) -> Sequence[Level]:
    """Return an issue's options from the bot's best down to the one that they last asked for."""
    return _levels_down_to(known.issues[at].points, known.offers[-1][at] if known.offers else None)


@lru_cache(maxsize=1024)
def _levels_down_to(points: tuple[int, ...], asked: int | None) -> Sequence[Level]:
    worths = sorted(set(points), reverse=True)
    # Before their first offer it gives no issue up altogether, since they may want the same.
    if asked is None:
        asked = points.index(worths[-2:][0])
    return [
        Level(
            asked if worth == points[asked] else points.index(worth),
            worths[0] - worth,
            place / max(len(worths) - 1, 1),
        )
        for place, worth in enumerate(worths)
        if worth >= points[asked]
    ]


def _issues(tactic: Tactic, known: Knowledge, weights: Sequence[float]) -> list[int]:
    """Return the numbers of the issues that a tactic is aimed at."""
    match tactic.target:
        case "best":
            return by_stake(known)[-1:]
        case "worthless":
            return by_stake(known)[:1]
        case "wanted":
            return [weights.index(max(weights))] if len(set(weights)) > 1 else []
    return [at for at, issue in enumerate(known.issues) if is_called(issue.name, tactic.text)]
