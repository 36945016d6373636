"""How much each issue seems to matter to the other side, by their offers and their words."""

from statistics import fmean

from case.bot.hearing import claims_in
from case.knowledge import Knowledge, KnownIssue
from referee.bargaining.offers import MOVES
from referee.views import View, of_kind

# An issue that they have given up altogether may still be worth something to them.
LEAST_WEIGHT = 0.25
# What a claim that an issue matters multiplies its weight by, under each tactic of trust.
CREDIT = {"": 3.0, "believe": 6.0, "doubt": 1 / 3, "infer": 1.0}


def messages_to(view: View) -> list[str]:
    return [move.say for move in of_kind(view.events, *MOVES) if move.seat != view.seat]


def claims_of(known: Knowledge, messages: list[str]) -> dict[int, int]:
    """Return the other side's latest claim about each issue."""
    names = [issue.name for issue in known.issues]
    return dict(claim for message in messages for claim in claims_in(message, names))


def weights_of(known: Knowledge, claims: dict[int, int], trust: str = "") -> list[float]:
    """Return a weight for each issue. Only their ratios mean anything."""
    return [
        (LEAST_WEIGHT + _firmness(issue, [offer[at] for offer in known.offers]))
        * CREDIT[trust] ** claims.get(at, 0)
        for at, issue in enumerate(known.issues)
    ]


def stake_in(issue: KnownIssue) -> int:
    return max(issue.points) - min(issue.points)


def by_stake(known: Knowledge) -> list[int]:
    """Return the issues' numbers, from the one that matters least to this seat."""
    return sorted(range(len(known.issues)), key=lambda at: stake_in(known.issues[at]))


def _firmness(issue: KnownIssue, asked: list[int]) -> float:
    """Return how much of an issue the other side has kept in its offers, from 0 to 1."""
    if not asked or not stake_in(issue):
        return 1
    return fmean(max(issue.points) - issue.points[option] for option in asked) / stake_in(issue)
