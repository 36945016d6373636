from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True)
class Figure:
    label: str
    value: float
    unit: str = ""
    most: float | None = None
    """The target, if it has one."""

    @property
    def is_missed(self) -> bool:
        return self.most is not None and self.value > self.most

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.4g}"
        target = "" if self.most is None else f"target {self.most:g}"
        verdict = "  MISSED" if self.is_missed else ""
        return f"{self.label:<62}{value:>8} {self.unit:<8}{target}{verdict}".rstrip()


def p95(values: Iterable[float]) -> float:
    """By nearest rank, so it is a value that was measured."""
    ordered = sorted(values)
    return ordered[ceil(0.95 * len(ordered)) - 1]
