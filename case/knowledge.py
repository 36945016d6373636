"""What one seat knows of the talks, read from its view."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from case.bargaining import offers
from referee.bargaining.offers import MOVES
from referee.bargaining.scenario import Package, best_package, share_of
from referee.briefing import Briefing
from referee.views import View, first, of_kind


class KnownIssue(NamedTuple):
    name: str
    options: tuple[str, ...]
    points: tuple[int, ...]
    """This seat's own."""


@dataclass(frozen=True, slots=True)
class Knowledge:
    role: str
    brief: str
    issues: tuple[KnownIssue, ...]
    walk_away: int
    move_number: int
    move_limit: int
    demands: list[Package]
    """What this seat has proposed, oldest first."""
    offers: list[Package]
    """What the other side has proposed, oldest first."""

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        case = first(view.events, "case")
        secret = next(e for e in of_kind(view.events, "brief") if e["holder"] == view.seat)
        proposals = offers(view.events)
        return cls(
            role=case["roles"][view.seat],
            brief=secret["brief"],
            issues=tuple(
                KnownIssue(issue["name"], tuple(issue["options"]), tuple(points))
                for issue, points in zip(case["issues"], secret["points"], strict=True)
            ),
            walk_away=secret["walk_away"],
            move_number=len(list(of_kind(view.events, *MOVES))) + 1,
            move_limit=case["move_limit"],
            demands=[package for seat, package in proposals if seat == view.seat],
            offers=[package for seat, package in proposals if seat != view.seat],
        )

    @property
    def best_package(self) -> Package:
        return best_package(issue.points for issue in self.issues)

    @property
    def best(self) -> int:
        return sum(max(issue.points) for issue in self.issues)

    def worth(self, package: Iterable[int]) -> int:
        return sum(issue.points[n] for issue, n in zip(self.issues, package, strict=True))

    def share(self, package: Iterable[int]) -> float:
        return share_of(self.worth(package), self.walk_away, self.best)


def briefing(view: View) -> Briefing:
    known, case = Knowledge.of(view), first(view.events, "case")
    points = (tuple(zip(issue.options, issue.points, strict=True)) for issue in known.issues)
    public = (case["title"], case["story"], *case["roles"], *(each.name for each in known.issues))
    return Briefing(known.brief, tuple(points), public)
