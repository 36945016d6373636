"""The time to analyse the largest case, beside a shipped one."""

from random import Random
from time import perf_counter

from case.shipped import SHIPPED
from cases.analysis import Analysis
from referee.bargaining.scenario import MOST_ISSUES, MOST_OPTIONS, MOST_POINTS, Issue, Scenario


def largest() -> Scenario:
    """Return the hardest case: every deal is efficient, so nothing can be pruned."""
    luck, names = Random(1), tuple(map(str, range(MOST_OPTIONS)))
    drawn = (tuple(luck.sample(range(MOST_POINTS), MOST_OPTIONS)) for _ in range(MOST_ISSUES))
    issues = (Issue("Issue", names, (own, tuple(-n for n in own))) for own in drawn)
    return Scenario(tuple(issues), (0, 0))


def seconds_for(scenario: Scenario) -> float:
    start = perf_counter()
    Analysis.of(scenario)
    return perf_counter() - start


def main() -> None:
    usual, worst = seconds_for(Scenario.from_setup(SHIPPED["job-offer"])), seconds_for(largest())
    print(f"The job offer: {usual:.3f} s. The largest case: {worst:.3f} s, {worst / usual:.0f} ×.")


if __name__ == "__main__":
    main()
