"""The pages that the big screen turns through: the entrants, a final, the standings, a debrief."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeVar

from competitions.tournaments.models import Tournament

ROWS = 11
ROWS_BELOW_PODIUM = 6
FACES = 12
LEADERS = 3
"""They stay on every page, which in a large field would else show them once in minutes."""
FEW_PAGES = 8
SECONDS, SECONDS_AMONG_MANY = 8, 4

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    kind: str
    """Names its template."""
    items: Sequence[Any] = ()


def board_context(context: dict[str, Any], turn: int) -> dict[str, Any]:
    """Return the page that follows so many turns. `context` is from `public_context`."""
    pages = _pages(context)
    return {
        "board": pages[turn % len(pages)],
        "board_number": turn % len(pages) + 1,
        "board_count": len(pages),
        "board_seconds": SECONDS if len(pages) <= FEW_PAGES else SECONDS_AMONG_MANY,
    }


def _pages(context: dict[str, Any]) -> list[Page]:
    tournament: Tournament = context["tournament"]
    rows = context["rows"]
    if not rows:
        return [Page("entrants", each) for each in _split(context["entries"][::-1], FACES)]
    if context.get("podium"):
        pages = [Page("standings", each) for each in _split(rows, ROWS_BELOW_PODIUM)]
        return _among(pages, Page("findings")) if tournament.findings else pages
    leaders, others = rows[:LEADERS], rows[LEADERS:]
    pages = [Page("standings", [*leaders, *each]) for each in _split(others, ROWS - LEADERS)]
    return _among(pages, Page("final"), first=True) if context["final"] else pages


def _split(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split into as few pages as will do, of near equal length, so that none is almost empty."""
    count = max(1, ceil(len(items) / most))
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


def _among(pages: list[Page], extra: Page, *, first: bool = False) -> list[Page]:
    """Add the extra page to every few of the others."""
    groups = _split(pages, FEW_PAGES // 2)
    return [page for group in groups for page in ([extra, *group] if first else [*group, extra])]
