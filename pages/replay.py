"""An ended match as its page shows it: in the chosen view, with the reveal and the review."""

from typing import Any

from matches.access import MatchAccess
from matches.transcript import moments
from pages.ending import ending
from pages.reviewing import reviewed
from pages.telling import drawn, lines_of
from referee.stage import label

PUBLIC, ALL_KNOWING = "public", "all"
LONGEST_TAB = 16


def replay(sight: MatchAccess, asked_view: str | None) -> dict[str, Any]:
    match, own = sight.match, sight.own_seat
    seat_views = {str(seat.number): label(seat.name, LONGEST_TAB) for seat in sight.seats}
    views = {PUBLIC: "Public", **seat_views, ALL_KNOWING: "All-knowing"}
    view = asked_view if asked_view in views else str(own.number) if own else PUBLIC
    seats = [int(view)] if view in seat_views else []
    events = sight.events if view == ALL_KNOWING else sight.events_known_to(seats)
    # The result is a spoiler, so the result card tells it.
    lines = lines_of(sight, [event for event in events if event.kind != "result"])
    secrets = moments(match.game, [e for e in sight.events if e.is_secret], sight.names)
    context = drawn(sight, lines) | {"views": views, "view": view, "secrets": secrets}
    if match.is_finished:
        context |= ending(sight)
        context["chart"] = match.game.chart and match.game.chart(sight.events, sight.names)
        seat = seats[0] if seats else own.number if own else 0
        context |= reviewed(sight, seat, lines, with_remarks=view == ALL_KNOWING)
    return context
