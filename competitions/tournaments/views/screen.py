"""The big screen's page, with its board and the way to join."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.links import invitation_url
from clubs.organising import invitation
from competitions.tournaments.entries import entry_refusal
from competitions.tournaments.results import Results
from competitions.tournaments.views.board import board_context
from competitions.tournaments.views.context import public_context, results_or_404
from matches.parameters import int_from_query


@never_cache
def screen(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = results_or_404(request, tournament_id)
    context = public_context(results)
    context["is_organiser"] = results.tournament.is_run_by(request.user.pk)
    context["turn"] = int_from_query(request, "turn") or 0
    context |= board_context(context, context["turn"]) | _way_in(request, results)
    return render(request, "tournaments/screen.html", context)


def _way_in(request: HttpRequest, results: Results) -> dict[str, Any]:
    """Return the club's code for its organiser, or else the tournament's own address."""
    tournament, club = results.tournament, results.tournament.club
    if club and club.has_live_code and tournament.is_run_by(request.user.pk):
        invited = invitation(request, club)
        return {"code": club.code, "address": invited["address"], "qr": _qr(invited["link"])}
    link = invitation_url(request, tournament.get_absolute_url())
    return {
        "host": urlsplit(link).netloc,
        "qr": _qr(link),
        "can_enter": not club and not entry_refusal(tournament, len(results.entries)),
    }


@lru_cache(maxsize=16)
def _qr(link: str) -> str:
    return segno.make_qr(link).svg_inline(light="white", omitsize=True, border=4)
