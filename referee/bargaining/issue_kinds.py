"""Which issues set the sides against each other, which do not, and which are worth trading."""

from enum import StrEnum
from typing import NamedTuple

from referee.bargaining.scenario import Issue, Scenario
from referee.shapes import Seat

LEANING = 1.2
"""How much more of one side's stakes than of the other's an issue must be, to be traded."""


class Kind(StrEnum):
    SHARED = "shared"
    OPPOSED = "opposed"
    TRADE = "worth trading"


class IssueKind(NamedTuple):
    issue: Issue
    kind: Kind
    best_for_both: str = ""
    """The option that settles a shared issue."""
    matters_to: Seat | None = None
    """Who should get their way on an issue that is worth trading."""
    traded_for: tuple[str, ...] = ()
    """The issues on which that seat should give way in return."""


def issue_kinds(scenario: Scenario) -> list[IssueKind]:
    """Judge each issue. Points are compared only within a role, so their scale does not matter."""
    stakes = [_stakes(issue) for issue in scenario.issues]
    totals = [sum(own) for own in zip(*stakes, strict=True)]
    # Above 1, the issue is more of seat 0's stakes than of seat 1's.
    leans = {n: (a / totals[0]) / (b / totals[1]) for n, (a, b) in enumerate(stakes) if a}

    def judge(n: int, issue: Issue) -> IssueKind:
        if n not in leans:
            return IssueKind(issue, Kind.SHARED, issue.options[_favourite(issue, 0)])
        seat = int(leans[n] < 1)
        towards = {other: 1 / lean if seat else lean for other, lean in leans.items()}
        if towards[n] < LEANING:
            return IssueKind(issue, Kind.OPPOSED)
        # An issue that leans one way always leaves another that leans, however little, the other.
        others = [other for other, lean in towards.items() if lean <= 1 / LEANING]
        others = others or [min(towards, key=towards.__getitem__)]
        names = tuple(scenario.issues[other].name for other in others)
        return IssueKind(issue, Kind.TRADE, matters_to=seat, traded_for=names)

    return [judge(n, issue) for n, issue in enumerate(scenario.issues)]


def _favourite(issue: Issue, seat: Seat) -> int:
    """Return the seat's best option, and of equals the one that is kindest to the other."""
    own, other = issue.points[seat], issue.points[1 - seat]
    return max(range(len(own)), key=lambda n: (own[n], other[n]))


def _stakes(issue: Issue) -> tuple[int, int]:
    """Return what each seat loses if the other has its way. Either both are 0, or neither is."""
    (first, second), one, other = issue.points, _favourite(issue, 0), _favourite(issue, 1)
    return first[one] - first[other], second[other] - second[one]
