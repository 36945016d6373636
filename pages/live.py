"""What a running match's page is sent as the match goes on."""

from dataclasses import dataclass

from django.template.loader import render_to_string

from competitions.ladder.predictions import Market
from matches.access import MatchAccess
from pages.match_context import lines_context
from pages.seat.panel import Panel


@dataclass(frozen=True)
class Update:
    html: str
    cursor: int
    is_held: bool
    step_due: int | None
    """The step for which a seated person is asked to move."""


def live_update(access: MatchAccess, after: int) -> Update:
    """Render what follows the first `after` lines of the visitor's own view."""
    own = [access.own_seat.number] if access.own_seat else []
    # Not `access.events`, which widens when the match ends, and would throw the count off.
    events = access.events_known_to(own)
    context = lines_context(access, events, is_live=True)
    context |= {"lines": context["lines"][after:], "market": Market.of(access)}
    panel = context["panel"] = Panel.of(access)
    step_due = access.match.step if panel and panel.ask else None
    html = render_to_string("matches/_update.html", context)
    return Update(html, context["cursor"], access.match.is_held, step_due)
