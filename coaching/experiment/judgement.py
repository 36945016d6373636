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
    """A less B, for each match: in points, or in wins, where 0.2 is 20 points of win rate."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Judgement:
    measure: Measure
    verdict: Verdict
    progress: float
    """From 0 to 1. It is the evidence so far, so it can fall."""
    counted: tuple[PairScore, ...]
    """Up to the pair that gave the verdict, without those that were dropped."""

    @property
    def pairs(self) -> int:
        return len(self.counted)

    def gap_in(self, measure: Measure) -> Gap | None:
        """None until a pair counts, and for a measure that the pairs do not hold."""
        if not self.counted or self.counted[0].means(measure) is None:
            return None
        span = self.counted[0].span(measure)
        leads = [_scaled(score, measure, span) for score in self.counted]
        low, high = interval(leads, _stakes(measure))
        return Gap(fmean(leads) * span, low * span, high * span)


def judge(scores: Iterable[PairScore], measure: Measure) -> Judgement:
    """`scores` are in seed order, and are read only as far as a verdict. Raises NoPoints."""
    counted: list[PairScore] = []

    def leads() -> Iterator[float]:
        for score in scores:
            if not score.dropped:
                counted.append(score)
                yield _scaled(score, measure, counted[0].span(measure))

    wealth = bet_until_shown(leads(), _stakes(measure))
    return Judgement(measure, VERDICTS[wealth.direction], wealth.progress, tuple(counted))


def _stakes(measure: Measure) -> tuple[float, ...]:
    """Stored trials by wins and by points are judged again when read, so their stakes stay."""
    return BOLDER_STAKES if measure == "aim" else STAKES


def _scaled(score: PairScore, measure: Measure, span: int) -> float:
    return max(-1.0, min(1.0, score.lead(measure) / span))
