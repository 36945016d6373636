"""The part of `make check-release` that CI runs. It changes with the commit."""

import subprocess
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from referee.chance import Chance
from tests.support.environment import ROOT

T = TypeVar("T")


def sample(items: Sequence[T], count: int) -> list[T]:
    """Return that many of the items: the same ones in every process that tests this commit."""
    return Chance(_commit()).shuffled(items)[:count]


@cache
def _commit() -> int:
    """Return HEAD's hash as a number, or 0 outside a repository."""
    asked = subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True)
    return 0 if asked.returncode else int(asked.stdout, 16)
