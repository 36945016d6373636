"""From pairs' scores to a verdict and a gap."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, TypeAlias

from coaching.experiment.betting import BOLDER_STAKES, STAKES, bet_until_shown, interval
from coaching.experiment.scores import Measure, PairScore

Verdict: TypeAlias = Literal["a", "b", "unclear"]
VERDICTS: dict[int, Verdict] = {1: "a", -1: "b", 0: "unclear"}


@dataclass(frozen=True, slots=True)
class Gap:
    """Version A's lead over B in a match: in points, or in wins, where 0.2 is 20% of win rate."""

    estimate: float
    low: float
    high: float

    def in_shares(self) -> "Gap":
        """Restate a gap in the aim, which runs from 0 to 1, for shares, which run from -1."""
        return Gap(2 * self.estimate, 2 * self.low, 2 * self.high)


@dataclass(frozen=True, slots=True)
class Judgement:
    measure: Measure
    verdict: Verdict
    progress: float
    """The evidence so far, from 0 to 1. It can fall."""
    counted: tuple[PairScore, ...]
    """The pairs up to the one that gave the verdict, without those that were dropped."""

    @property
    def pairs(self) -> int:
        return len(self.counted)

    def gap_in(self, measure: Measure) -> Gap | None:
        """Return the gap, or None if no pair counts yet or the pairs lack that measure."""
        if not self.counted or self.counted[0].means(measure) is None:
            return None
        span = self.counted[0].span(measure)
        leads = [_scaled(score, measure, span) for score in self.counted]
        low, high = interval(leads, _stakes(measure))
        return Gap(fmean(leads) * span, low * span, high * span)


def judge(scores: Iterable[PairScore], measure: Measure) -> Judgement:
    """Judge `scores`, which are in seed order, reading only up to a verdict. Raises NoPoints."""
    counted: list[PairScore] = []

    def leads() -> Iterator[float]:
        for score in scores:
            if not score.dropped:
                counted.append(score)
                yield _scaled(score, measure, counted[0].span(measure))

    wealth = bet_until_shown(leads(), _stakes(measure))
    return Judgement(measure, VERDICTS[wealth.direction], wealth.progress, tuple(counted))


def _stakes(measure: Measure) -> tuple[float, ...]:
    """Return the measure's stakes. Changing them would change stored trials' verdicts."""
    return BOLDER_STAKES if measure == "aim" else STAKES


def _scaled(score: PairScore, measure: Measure, span: int) -> float:
    return max(-1.0, min(1.0, score.lead(measure) / span))
