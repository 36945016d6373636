"""Which package the Case bot proposes for a demand.

It starts from its best package and gives way issue by issue, so it never lists the packages.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from case.bot.belief import by_stake, stake_in
from case.bot.hearing import is_called
from case.knowledge import Knowledge
from referee.bargaining.scenario import Package
from referee.bots.active_tactics import ActiveTactics
from referee.bots.tactics import Tactic


class Rung(NamedTuple):
    """One option of an issue, beside the bot's best option of that issue."""

    option: int
    cost: int
    gain: float
    """How far it goes towards the bot's worst option, from 0 to 1, by the options' order."""


def package_for(
    known: Knowledge, points: int, weights: Sequence[float], tactics: ActiveTactics
) -> tuple[Package, list[Tactic | None]]:
    """Return a package worth at least `points`, or else the best, and the tactics behind it."""
    ladders = [_ladder(known, at) for at in range(len(known.issues))]
    held = [ladder[0] for ladder in ladders]
    aimed = {
        at: t for t in tactics.aimed("keep", "give")[::-1] for at in _issues(t, known, weights)
    }
    first, last = ([at for at in aimed if aimed[at].key == key] for key in ("give", "keep"))
    rest = [at for at in range(len(held)) if at not in aimed]
    trade = tactics.first("trade", "joint")

    def steps(issues: list[int]) -> Iterator[tuple[int, Rung]]:
        return ((at, rung) for at in issues for rung in ladders[at] if rung.cost > held[at].cost)

    def value(step: tuple[int, Rung]) -> tuple[float, int]:
        at, rung = step
        cost = rung.cost - held[at].cost
        return round(weights[at] * (rung.gain - held[at].gain) * scale / cost, 6), cost

    # Steps of equal value are told apart by their size, so rounding errors must not decide.
    scale = sum(map(stake_in, known.issues))
    for issues in (first, rest, last):
        if issues is last and any(steps(first + rest)):
            break
        while True:
            spare = known.best - points - sum(rung.cost for rung in held)
            choices = list(steps(issues))
            if not trade:
                least = min((rung.gain for _, rung in choices), default=0)
                choices = [(at, rung) for at, rung in choices if rung.gain == least]
            if not (choices := [(at, r) for at, r in choices if r.cost - held[at].cost <= spare]):
                break
            at, rung = max(choices, key=value) if trade else choices[0]
            held[at] = rung
    shaping = [trade or tactics.first("split"), *aimed.values()] if len(held) > 1 else []
    return tuple(rung.option for rung in held), shaping


def middle_of(known: Knowledge) -> Package:
    """Return the package that goes halfway on each issue, but no further than they ask."""
    ladders = (_ladder(known, at) for at in range(len(known.issues)))
    return tuple([rung for rung in ladder if rung.gain <= 0.5][-1].option for ladder in ladders)


def _ladder(known: Knowledge, at: int) -> list[Rung]:
    """Return an issue's options from the bot's best down to the one that they last asked for."""
    points = known.issues[at].points
    levels = sorted(set(points), reverse=True)
    # Before their first offer it gives no issue up altogether, since they may want the same.
    asked = known.offers[-1][at] if known.offers else points.index(levels[-2:][0])
    return [
        Rung(
            asked if level == points[asked] else points.index(level),
            levels[0] - level,
            place / max(len(levels) - 1, 1),
        )
        for place, level in enumerate(levels)
        if level >= points[asked]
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
