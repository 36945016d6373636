"""The match on the big screen. It is read as by a stranger, whoever is signed in."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from competitions.tournaments.featured import next_match, settled
from competitions.tournaments.results import Results
from competitions.tournaments.views.context import results_or_404
from matches.access import MatchAccess, Visitor
from matches.highlights import highlights_of
from matches.lines import lines_of
from matches.parameters import int_from_query, parse_int
from matches.scene import scene_context
from referee.events import THOUGHT

MATCHES_REMEMBERED = 60
LINES_BEHIND = 4
"""A live match is played faster than a room reads, so the screen skips to its latest lines."""


@never_cache
def featured(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """Return the next lines to play: more of a live `match`, or a match not lately `seen`."""
    results = results_or_404(request, tournament_id)
    tournament = results.tournament
    match_id, shown = int_from_query(request, "match"), int_from_query(request, "shown") or 0
    seen = [each for each in map(parse_int, request.GET.getlist("seen")) if each]
    if not (match_id and tournament.matches.filter(match=match_id).exists()):
        match_id, shown = next_match(results, seen, wants_live="replay" not in request.GET), 0
    context: dict[str, Any] = {"tournament": tournament}
    if match_id:
        # The visitor opens a private club's match, and is then forgotten.
        access = replace(MatchAccess.or_404(match_id, Visitor(request.user.pk)), visitor=Visitor())
        context |= _context(results, access, shown, seen)
    return render(request, "tournaments/screen/_featured.html", context)


def _context(results: Results, access: MatchAccess, shown: int, seen: list[int]) -> dict[str, Any]:
    """Return the highlights with their secrets if those spoil nothing, or else the latest lines."""
    match = access.match
    place = results.tournament.matches.filter(match=match).first()
    is_settled = not place or any(each.match_id == match.pk for each in settled(results))
    has_secrets = match.is_finished and is_settled and not shown
    if has_secrets:
        events = [each for each in access.events if each.kind != THOUGHT]
        asides = access.asides
    else:
        events = list(access.events_known_to([]))
        asides = access.asides_in(events)
    lines = lines_of(access, events, asides)
    # The result has a cue of its own.
    cues = [(index, line) for index, line in enumerate(lines) if line.moment.event.kind != "result"]
    if has_secrets:
        chosen = highlights_of(access)
        cues = [(index, line) for index, line in cues if line.address in chosen]
    else:
        cues = cues[shown:][-LINES_BEHIND:]
    seen = [*(each for each in seen if each != match.pk), match.pk][-MATCHES_REMEMBERED:]
    next_url = reverse("featured", args=[results.tournament.pk], query={"seen": seen})
    return {
        "match": match,
        "round_name": place and results.design.round_name(place.round),
        "discussed": next((d for d in results.to_discuss if d.fixture.match_id == match.pk), None),
        "has_secrets": has_secrets,
        "cues": cues,
        "winners": [access.faces[seat.number] for seat in access.winners],
        "verdict": match.game.verdict(events, access.names) if has_secrets else "",
        "last": len(lines) - 1,
        "next": f"{next_url}&match={match.pk}&shown={len(lines)}" if match.is_running else next_url,
        "instead": f"{next_url}&replay",
        **scene_context(access, events, lines, is_live=False),
    }
