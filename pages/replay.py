"""An ended match as its page shows it: in the chosen view, with the result and the review."""

from typing import Any

from coaching.reviews import review_of
from matches.access import MatchAccess
from matches.highlights import highlights_of
from matches.models import Seat
from pages.ending import ending
from pages.match_context import lines_context

PUBLIC, ALL_SECRETS = "public", "all"


def replay(access: MatchAccess, asked_view: str | None) -> dict[str, Any]:
    match = access.match
    view, seat = _view(access, asked_view)
    if view == ALL_SECRETS:
        events, asides = access.events, access.asides
    else:
        events = access.events_known_to([seat.number] if seat else [])
        asides = access.asides_in(events) if seat else []
    context = lines_context(access, events, asides, is_live=False)
    context |= {"view": view, "viewed_seat": seat, "sees_secrets": access.sees_secrets}
    if match.is_finished:
        context |= afterwards(access, asked_view)
        context["highlights"] = highlights_of(access)
        if access.sees_secrets and match.game.chart:
            context["chart"] = match.game.chart(access.events, access.names)
        review = context["review"]
        for line in context["lines"]:
            line.is_turning_point = bool(review and line.moment.event == review.turning_point)
    return context


def afterwards(access: MatchAccess, asked_view: str | None) -> dict[str, Any]:
    """Return the context of a finished match's result and review."""
    view, seat = _view(access, asked_view)
    review = review_of(access, seat.number if seat else None)
    return ending(access) | {"match": access.match, "view": view, "review": review}


def _view(access: MatchAccess, asked: str | None) -> tuple[str | None, Seat | None]:
    open_seats = (seat for seat in access.seats if seat.number in access.reader.secrets)
    seat = next((seat for seat in open_seats if str(seat.number) == asked), None)
    return asked if seat or asked == PUBLIC else ALL_SECRETS, seat
