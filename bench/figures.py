import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from math import ceil
from pathlib import Path

FIGURES_FILE = "BENCH_FIGURES"
"""The variable by which `bench.beside` names a file to gather figures in."""


@dataclass(frozen=True)
class Figure:
    label: str
    value: float
    unit: str = ""
    most: float | None = None
    """The target, if it has one."""
    most_share: float | None = None
    """The target as a share of the release's figure with this label, for `bench.beside`."""

    @property
    def is_missed(self) -> bool:
        return self.most is not None and self.value > self.most

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.4g}"
        target = "" if self.most is None else f"target {self.most:g}"
        verdict = "  MISSED" if self.is_missed else ""
        return f"{self.label:<62}{value:>8} {self.unit:<8}{target}{verdict}".rstrip()


def report(figures: Iterable[Figure]) -> int:
    """Print each figure as it comes, and return how many missed their targets."""
    missed = 0
    for figure in figures:
        print(f"  {figure}", flush=True)
        missed += figure.is_missed
        if name := os.environ.get(FIGURES_FILE):
            with Path(name).open("a") as file:
                print(json.dumps(asdict(figure)), file=file)
    return missed


def p95(values: Iterable[float]) -> float:
    """By nearest rank, so it is a value that was measured."""
    ordered = sorted(values)
    return ordered[ceil(0.95 * len(ordered)) - 1]
