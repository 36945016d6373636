"""The deals that a scenario allows, as templates/referee/frontier.html draws them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

from referee.bargaining.frontier import frontier, sample
from referee.bargaining.scenario import Scenario
from referee.stage import label

SAMPLE_SIZE = 400
# On a canvas of 320 by 300. The left edge makes room for the longest figure beside it.
TOP, RIGHT, BOTTOM = 2, 316, 262
TITLE_ROOM, CHARACTER_WIDTH = 24, 7
INSET = 16
"""How far inside the axes the extreme scores lie, so that a mark on one is whole."""
MOST_STEPS = 5
LONGEST_NAME = 26


class Spot(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    at: float
    text: str


@dataclass(frozen=True)
class Axis:
    """One seat's scores from `low` to `high`, laid out from `start` to `end` of the canvas."""

    name: str
    low: int
    high: int
    start: int
    end: int

    @property
    def label(self) -> str:
        return label(self.name, LONGEST_NAME)

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2

    @property
    def ticks(self) -> list[Tick]:
        return [Tick(self.at(n), text) for n, text in _figures(self.low, self.high).items()]

    def at(self, score: float) -> float:
        along = (score - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + along * (self.end - self.start), 1)


@dataclass(frozen=True)
class Plot:
    """Seat 0's points run across, and seat 1's up."""

    across: Axis
    up: Axis
    walk_away: Sequence[int]
    best: Sequence[Sequence[int]]
    """The scores of the efficient deals, from left to right."""
    others: Sequence[Sequence[int]]
    is_approximate: bool
    is_sampled: bool

    @classmethod
    def of(cls, scenario: Scenario, names: Sequence[str] = ()) -> Self:
        """Lay out a scenario. The axes have the roles' names, unless `names` gives others."""
        names = names or [role.name for role in scenario.roles]
        found = frontier(scenario)
        across, up = (_span(scenario, seat) for seat in (0, 1))
        left = TITLE_ROOM + CHARACTER_WIDTH * max(map(len, _figures(*up).values()))
        return cls(
            Axis(names[0], *across, left + INSET, RIGHT - INSET),
            Axis(names[1], *up, BOTTOM - INSET, TOP + INSET),
            scenario.walk_away,
            sorted(deal.scores for deal in found.deals),
            [deal.scores for deal in sample(scenario, SAMPLE_SIZE)],
            found.is_approximate,
            scenario.size > SAMPLE_SIZE,
        )

    def at(self, scores: Sequence[float]) -> Spot:
        return Spot(self.across.at(scores[0]), self.up.at(scores[1]))

    @property
    def left(self) -> int:
        return self.across.start - INSET

    @property
    def no_deal(self) -> Spot:
        return self.at(self.walk_away)

    @property
    def frontier(self) -> list[Spot]:
        return self._spots(self.best)

    @property
    def sample(self) -> list[Spot]:
        return self._spots(self.others)

    def _spots(self, deals: Iterable[Sequence[int]]) -> list[Spot]:
        # Of deals that would be drawn on top of each other, one is enough.
        return list({(round(s.x), round(s.y)): s for s in map(self.at, deals)}.values())


def _span(scenario: Scenario, seat: int) -> tuple[int, int]:
    worst = sum(min(issue.points[seat]) for issue in scenario.issues)
    best = sum(max(issue.points[seat]) for issue in scenario.issues)
    return min(worst, scenario.walk_away[seat]), max(best, scenario.walk_away[seat])


def _figures(low: int, high: int) -> dict[int, str]:
    """Return a few round scores from `low` to `high`, each as an axis writes it."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if high - low <= each * MOST_STEPS)
    scores = range(low + -low % step, high + 1, step)
    texts = [f"{n // 1000:,}k" if n and step >= 1000 else f"{n:,}" for n in scores]
    figures = [
        (n, text.replace("-", "\N{MINUS SIGN}")) for n, text in zip(scores, texts, strict=True)
    ]
    # Figures as long as "700,001" would run into each other.
    is_crowded = len(figures) > 3 and max(map(len, texts)) > 5
    return dict(figures[1::2] if is_crowded else figures)
