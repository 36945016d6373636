"""What the better deals would have changed, issue by issue."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from competitions.tournaments.debrief.negotiation import Negotiation
from referee.bargaining.scenario import SEATS


@dataclass(frozen=True)
class IssueLeft:
    name: str
    deals: int
    """How many the better deal would have settled otherwise."""
    gains: Sequence[float]
    """By role, in its own points: the mean over all the deals that had a better one."""
    usual_option: str
    """The option that most of those would have had instead, or "" if none has a majority."""


def left_by_issue(negotiations: Sequence[Negotiation]) -> list[IssueLeft]:
    """Return a row for each issue, the most often missed first. All must have the same issues."""
    missed = [(n.scenario, n.agreed, n.better) for n in negotiations if n.agreed and n.better]
    rows = []
    for number, issue in enumerate(missed[0][0].issues if missed else ()):
        changes = [
            (scenario.issues[number], agreed[number], better[number])
            for scenario, agreed, better in missed
            if agreed[number] != better[number]
        ]
        gains = [
            sum(own.points[seat][new] - own.points[seat][old] for own, old, new in changes)
            / len(missed)
            for seat in SEATS
        ]
        instead = Counter(own.options[new] for own, _, new in changes)
        usual = next((name for name, count in instead.items() if 2 * count > len(changes)), "")
        rows.append(IssueLeft(issue.name, len(changes), gains, usual))
    return sorted(rows, key=lambda row: -row.deals)
