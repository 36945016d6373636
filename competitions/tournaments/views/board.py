"""The pages that the big screen turns through: entrants, final, standings, podium and debrief."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Any, TypeVar

from competitions.tournaments.models import Tournament
from competitions.tournaments.views.context import Row

ROWS = 9
ROWS_WITH_TIE_BREAKS = 6
FACES = 12
LEADERS = 3
"""They stay on every page, which in a large field would else show them once in minutes."""
FEW_PAGES = 8
SECONDS, SECONDS_AMONG_MANY, PODIUM_SECONDS = 8, 4, 20
LAPS_BETWEEN_PODIUMS = 3

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    kind: str
    """Names its template."""
    items: Sequence[Any] = ()


def board_context(context: dict[str, Any], turn: int) -> dict[str, Any]:
    """Return the page that follows so many turns. `context` is from `public_context`."""
    pages = _pages(context)
    if context.get("podium"):
        turn = turn % (LAPS_BETWEEN_PODIUMS * len(pages) + 1) - 1
        if turn < 0:
            return {"board": Page("podium"), "board_seconds": PODIUM_SECONDS}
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
    rows = _with_places(rows, shares_ties=not (context.get("podium") or context["final"]))
    if context.get("podium"):
        pages = [Page("standings", each) for each in _split(rows, ROWS_WITH_TIE_BREAKS)]
        return _among(pages, Page("findings")) if tournament.findings else pages
    leaders, others = rows[:LEADERS], rows[LEADERS:]
    pages = [Page("standings", [*leaders, *each]) for each in _split(others, ROWS - LEADERS)]
    return _among(pages, Page("final"), first=True) if context["final"] else pages


def _with_places(rows: Sequence[Row], *, shares_ties: bool) -> list[tuple[str, Row]]:
    """Pair each row with its place, such as "=2" for equal scores while ties are still open."""
    if not shares_ties:
        return [(str(row.standing.place), row) for row in rows]
    levels = [list(each) for _, each in groupby(rows, lambda r: (r.standing.score, r.entry.is_out))]
    return [
        (f"{'=' if len(level) > 1 else ''}{level[0].standing.place}", row)
        for level in levels
        for row in level
    ]


def _split(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split into as few pages as will do, of near equal length, so that none is almost empty."""
    count = max(1, ceil(len(items) / most))
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


def _among(pages: list[Page], extra: Page, *, first: bool = False) -> list[Page]:
    """Add the extra page to every few of the others."""
    groups = _split(pages, FEW_PAGES // 2)
    return [page for group in groups for page in ([extra, *group] if first else [*group, extra])]
