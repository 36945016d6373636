"""The pages that the big screen turns through: entrants, final, standings, podium and findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeVar

from competitions.tournaments.models import Tournament
from competitions.tournaments.views.context import Side

ROWS = 9
FACES = 12
LEADERS = 3
"""They stay on every page, which in a large field would else show them once in minutes."""
FEW_PAGES = 8
SECONDS, SECONDS_AMONG_MANY, PODIUM_SECONDS = 8, 4, 20

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    kind: str
    """Names its template."""
    items: Sequence[Any] = ()
    is_wide: bool = False
    """It has the whole screen, with no match beside it."""
    side: Side | None = None


def board_context(context: dict[str, Any], turn: int) -> dict[str, Any]:
    """Return the page that follows so many turns. `context` is from `public_context`."""
    laps = [_pages(context)]
    if context.get("podium"):
        podiums = [Page("podium", is_wide=True, side=side) for side in context["podium"]]
        laps = [podiums, _pages(context, is_wide=True), *laps, *laps]
    turns = [(page, number, len(lap)) for lap in laps for number, page in enumerate(lap, 1)]
    page, number, count = turns[turn % len(turns)]
    seconds = SECONDS if count <= FEW_PAGES else SECONDS_AMONG_MANY
    return {
        "board": page,
        "board_number": number,
        "board_count": count,
        "board_seconds": PODIUM_SECONDS if page.kind == "podium" else seconds,
        "has_tie_breaks": page.kind == "standings"
        and any(row.standing.tie_break for row in page.items),
        "has_shared_places": page.kind == "standings"
        and any(row.standing.is_shared for row in page.items),
    }


def _pages(context: dict[str, Any], *, is_wide: bool = False) -> list[Page]:
    tournament: Tournament = context["tournament"]
    if not context["sides"]:
        return [Page("entrants", each) for each in _split(context["entries"][::-1], FACES)]
    pages = [page for side in context["sides"] for page in _standings(side, is_wide=is_wide)]
    if context.get("podium"):
        return _among(pages, Page("findings")) if tournament.clear_findings else pages
    return _among(pages, Page("final"), first=True) if context["final"] else pages


def _standings(side: Side, *, is_wide: bool) -> list[Page]:
    leaders = [] if is_wide else side.rows[:LEADERS]
    others = _split(side.rows[len(leaders) :], FACES if is_wide else ROWS - LEADERS)
    return [Page("standings", [*leaders, *each], is_wide, side) for each in others]


def _split(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split into as few pages as will do, of near equal length, so that none is almost empty."""
    count = max(1, ceil(len(items) / most))
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


def _among(pages: list[Page], extra: Page, *, first: bool = False) -> list[Page]:
    """Add the extra page to every few of the others."""
    groups = _split(pages, FEW_PAGES // 2)
    return [page for group in groups for page in ([extra, *group] if first else [*group, extra])]
