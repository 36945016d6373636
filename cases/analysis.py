"""What an organiser is told about a case while writing it."""

from typing import NamedTuple, Self

from referee.bargaining.frontier import has_room
from referee.bargaining.issue_kinds import IssueKind, Kind, issue_kinds
from referee.bargaining.plot import Plot
from referee.bargaining.scenario import Scenario
from referee.phrases import listed


class Analysis(NamedTuple):
    scenario: Scenario
    plot: Plot
    issues: list[tuple[IssueKind, str]]
    has_room: bool
    """Whether some deal beats both walk-aways."""

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        issues = [(kind, _explained(kind, scenario)) for kind in issue_kinds(scenario)]
        return cls(scenario, Plot.of(scenario), issues, has_room(scenario))


def _explained(found: IssueKind, scenario: Scenario) -> str:
    if found.kind == Kind.SHARED:
        return f"Neither side can do better than {found.best_for_both}."
    if found.matters_to is None:
        return "The two sides want different options."
    role = scenario.roles[found.matters_to].name
    return f"It matters more to {role}, who can give way on {listed(found.traded_for)} for it."
