from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import reselect, retarget

from matches.access import Sight
from matches.download import match_json
from matches.transcript import moments
from pages.query import whole_from_query


@never_cache
def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    return _page(request, Sight.or_404(match_id, request.user.pk))


@never_cache
def live_update(request: HttpRequest, match_id: int) -> HttpResponse:
    """The moments after the first `after` of the visitor's own view."""
    sight = Sight.or_404(match_id, request.user.pk)
    if not sight.match.is_running:
        return reselect(retarget(_page(request, sight), "#match"), "#match")
    context = _context(sight)
    context["moments"] = context["moments"][whole_from_query(request, "after") or 0 :]
    if not context["moments"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "matches/_update.html", context)


@never_cache
def download(request: HttpRequest, match_id: int) -> HttpResponse:
    return JsonResponse(match_json(Sight.or_404(match_id, request.user.pk)))


def _page(request: HttpRequest, sight: Sight) -> HttpResponse:
    context = _context(sight)
    match = sight.match
    if not match.is_running:
        secrets = [event for event in sight.events if event.is_secret]
        context["secrets"] = moments(match.game, secrets, sight.names)
    if match.is_finished:
        context["verdict"] = match.game.verdict(sight.events, sight.names)
    return render(request, "matches/match.html", context)


def _context(sight: Sight) -> dict[str, Any]:
    own = sight.own_seat
    events = sight.events_known_to([own.number] if own else [])
    shown = moments(sight.match.game, events, sight.names)
    return {
        "match": sight.match,
        "seats": sight.seats,
        "own_seat": own,
        "moments": shown,
        "cursor": len(shown),
    }
