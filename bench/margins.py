"""How far a bench's mean may be from the truth."""

from collections.abc import Sequence
from statistics import fmean, stdev


def margin_of(values: Sequence[float]) -> float:
    """Return half the width of the mean's 95% interval."""
    return float(1.96 * stdev(values) / len(values) ** 0.5)


def with_margin(values: Sequence[float], sign: str = "") -> str:
    return f"{fmean(values):{sign}6.1%} ± {margin_of(values):.1%}"
