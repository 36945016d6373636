from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache

from accounts.links import absolute_url
from agents.models import Agent
from cases.house_match import case_of
from coaching.lab.positions import can_be_replayed
from competitions.assignments.lookups import assignment_of
from competitions.assignments.playing import offer_for
from competitions.ladder.predictions import Market
from competitions.tournaments.lookups import event_of
from matches.access import MatchAccess, Visitor, revisions_or_404
from matches.download import match_json
from matches.models import PRIVATE_KINDS, Match
from matches.offers import Offers
from matches.parameters import int_from_query
from matches.path import progress_of
from matches.preview import preview_of
from matches.share_card import card_png
from pages import live
from pages.match_context import lines_context
from pages.next_step import step_after
from pages.replay import replay
from pages.seat.panel import Panel
from pages.seat.sending import Unsent
from pages.views.in_person import opponent_in


@never_cache
def match_page(request: HttpRequest, match_id: int, unsent: Unsent | None = None) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor.of(request))
    match, own = access.match, access.own_seat
    assignment = assignment_of(match, request.user.pk)
    context: dict[str, Any] = {
        "seats": access.seats,
        "own_seat": own,
        "panel": Panel.of(access, unsent),
        "follows_playbooks": settings.ENGINE.follows_playbooks(match.game),
        "can_share": not match.private_to_id and match.kind not in PRIVATE_KINDS,
        "market": Market.of(access),
        "assignment": assignment,
        "event": assignment or event_of(access) or case_of(match),
        "page_url": absolute_url(request, match.get_absolute_url()),
        "quoted_move": request.GET.get("move", ""),
        "preview": preview_of(access, request.GET.get("move", "")),
    }
    if match.is_running:
        context |= lines_context(access, access.events, is_live=True)
    else:
        context |= replay(access, request.GET.get("view"))
    if (own := access.coached_seat) and own.agent and own.agent.kind == Agent.Kind.COACHED:
        review = context.get("review")
        move = f"&move={review.turning_move}" if review and review.is_own else ""
        editor = reverse("editor", args=[own.agent.slug, match.game])
        context["editor_url"] = f"{editor}?match={match.pk}{move}"
        if not (own.busy or match.is_in_person):
            offers = Offers(own.agent)
            context["again"] = offer_for(own.agent, assignment) if assignment else offers.again(own)
            if match.kind == Match.Kind.PATH and match.is_finished:
                context["step"] = step_after(own, offers, progress_of(own.agent))
            if can_be_replayed(match) and context["follows_playbooks"]:
                context["can_keep"] = True
                context["kept_steps"] = set(own.kept_positions.values_list("step", flat=True))
    if access.person_seat:
        context |= {"coached_seat": own, "against": opponent_in(access)}
    return render(request, "matches/match.html", context)


@never_cache
def live_update(request: HttpRequest, match_id: int) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor.of(request))
    if not access.match.is_running:
        return redirect(access.match)
    return HttpResponse(live.live_update(access, int_from_query(request, "after") or 0).html)


@never_cache
def revision(request: HttpRequest, match_id: int) -> HttpResponse:
    revisions = revisions_or_404(match_id, Visitor.of(request))
    return HttpResponse(str(revisions), content_type="text/plain")


@never_cache
def download(request: HttpRequest, match_id: int) -> HttpResponse:
    return JsonResponse(match_json(MatchAccess.or_404(match_id, Visitor.of(request))))


# Not for longer, since it shows names that can be taken away.
@cache_control(public=True, max_age=60)
def card(request: HttpRequest, match_id: int) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor())
    png = card_png(preview_of(access, request.GET.get("move", "")))
    return HttpResponse(png, content_type="image/png")
