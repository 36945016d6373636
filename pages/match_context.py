"""What a match's page shows of one view, whether it is live or a replay."""

from collections.abc import Sequence
from typing import Any

from matches.access import MatchAccess
from matches.lines import lines_of
from matches.scene import scene_context
from referee.asides import Aside
from referee.events import Event


def lines_context(
    access: MatchAccess, events: Sequence[Event], asides: Sequence[Aside] = (), *, is_live: bool
) -> dict[str, Any]:
    """Return the template context for the lines and the stage of one view."""
    # In a replay, the result's card tells the result.
    shown = [event for event in events if is_live or event.kind != "result"]
    lines = lines_of(access, shown, asides)
    opening = max(0, sum(line.moment.event.step == 0 for line in lines) - 1)
    return {
        "match": access.match,
        "lines": lines,
        "cursor": len(lines),
        "is_replay": not is_live,
        **scene_context(access, events, lines, is_live=is_live),
        "opening_index": opening,
    }
