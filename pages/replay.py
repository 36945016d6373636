"""An ended match as its page shows it: in the chosen view, with the reveal and the review."""

from typing import Any

from coaching.reviews import review_of
from matches.access import MatchAccess
from matches.lines import lines_context, lines_of
from matches.transcript import moments
from pages.ending import ending
from referee.stage import label

PUBLIC, ALL_KNOWING = "public", "all"
LONGEST_TAB = 16


def replay(access: MatchAccess, asked_view: str | None) -> dict[str, Any]:
    match, own = access.match, access.own_seat
    seat_views = {str(seat.number): label(seat.name, LONGEST_TAB) for seat in access.seats}
    views = {PUBLIC: "Public", **seat_views, ALL_KNOWING: "All-knowing"}
    view = asked_view if asked_view in views else str(own.number) if own else PUBLIC
    seats = [int(view)] if view in seat_views else []
    events = access.events if view == ALL_KNOWING else access.events_known_to(seats)
    # A seat's view also shows what the others made of it, so that its coach sees a bluff land.
    asides = match.game.asides(access.events, access.names) if seats else ()
    about_it = [aside for aside in asides if aside.about in seats]
    # The result is a spoiler, so the result card tells it.
    lines = lines_of(access, [event for event in events if event.kind != "result"], about_it)
    secrets = moments(match.game, [e for e in access.events if e.is_secret], access.names)
    context = lines_context(access, lines) | {"views": views, "view": view, "secrets": secrets}
    if match.is_finished:
        context |= ending(access)
        context["chart"] = match.game.chart and match.game.chart(access.events, access.names)
        context["review"] = review = review_of(access, seats[0] if seats else None)
        for line in lines:
            line.is_turning_point = bool(review and line.moment.event == review.turning_point)
    return context
