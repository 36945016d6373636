from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache

from accounts.coaches import signed_in
from accounts.links import absolute_url
from agents.models import Agent
from cases.house_match import case_of
from coaching.lab.positions import can_be_replayed
from coaching.reviews import Review, still_waiting
from competitions.assignments.lookups import assignment_of
from competitions.assignments.playing import offer_for
from competitions.ladder.predictions import Market
from competitions.tournaments.lookups import event_of
from matches.access import MatchAccess, Visitor, revisions_or_404
from matches.download import match_json
from matches.models import PRIVATE_KINDS, Match
from matches.offers import Offers
from matches.parameters import int_from_query
from matches.preview import preview_of
from matches.share_card import card_png
from pages import live
from pages.ending import is_settling
from pages.match_context import lines_context
from pages.next_step import step_after
from pages.replay import afterwards, replay
from pages.seat.panel import Panel
from pages.seat.sending import Unsent
from pages.views.in_person import opponent_in


@never_cache
def match_page(request: HttpRequest, match_id: int, unsent: Unsent | None = None) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor.of(request))
    match = access.match
    context: dict[str, Any] = {
        "seats": access.seats,
        "panel": Panel.of(access, unsent),
        "market": Market.of(access),
        "page_url": absolute_url(request, match.get_absolute_url()),
        "quoted_move": request.GET.get("move", ""),
        "preview": preview_of(access, request.GET.get("move", "")),
    }
    if match.is_running:
        context |= lines_context(access, access.events, is_live=True)
    else:
        context |= replay(access, request.GET.get("view"))
    context |= _what_next(access, context.get("review"))
    return render(request, "matches/match.html", context)


def _what_next(access: MatchAccess, review: Review | None) -> dict[str, Any]:
    """Return the context of the links and buttons that lead on from the match."""
    match = access.match
    assignment = assignment_of(match, access.visitor.coach_id)
    follows_playbooks = settings.ENGINE.follows_playbooks(match.game)
    context: dict[str, Any] = {
        "own_seat": access.own_seat,
        "assignment": assignment,
        "event": assignment or event_of(access) or case_of(match),
        "follows_playbooks": follows_playbooks,
        "can_share": not match.private_to_id and match.kind not in PRIVATE_KINDS,
    }
    if (own := access.coached_seat) and own.agent and own.agent.kind == Agent.Kind.COACHED:
        move = f"&move={review.turning_move}" if review and review.is_own else ""
        editor = reverse("editor", args=[own.agent.slug, match.game])
        context["editor_url"] = f"{editor}?match={match.pk}{move}"
        if not (own.busy or match.is_in_person):
            offers = Offers(own.agent)
            context["again"] = offer_for(own.agent, assignment) if assignment else offers.again(own)
            if match.kind == Match.Kind.PATH and match.is_finished:
                context["step"] = step_after(own, offers)
            if can_be_replayed(match) and follows_playbooks:
                context["can_keep"] = True
                context["kept_steps"] = set(own.kept_positions.values_list("step", flat=True))
    if access.person_seat:
        context |= {"coached_seat": own, "against": opponent_in(access)}
    return context


@never_cache
@login_required
def review_part(request: HttpRequest, match_id: int) -> HttpResponse:
    """The review of a replay that is waiting for it, or 202 with what to say meanwhile."""
    if waiting := still_waiting(signed_in(request), match_id):
        return HttpResponse(waiting, status=HTTPStatus.ACCEPTED, content_type="text/plain")
    return _part(request, _finished_or_404(request, match_id), "coaching/_review.html")


@never_cache
@login_required
def result_part(request: HttpRequest, match_id: int) -> HttpResponse:
    """The closing card, or 202 until its ratings, points and badges are in."""
    access = _finished_or_404(request, match_id)
    if is_settling(access.match):
        return HttpResponse(status=HTTPStatus.ACCEPTED)
    return _part(request, access, "matches/_result.html")


def _finished_or_404(request: HttpRequest, match_id: int) -> MatchAccess:
    access = MatchAccess.or_404(match_id, Visitor.of(request))
    if not access.match.is_finished:
        raise Http404
    return access


def _part(request: HttpRequest, access: MatchAccess, template: str) -> HttpResponse:
    context = afterwards(access, request.GET.get("view"))
    context |= _what_next(access, context["review"])
    context["page_path"] = access.match.get_absolute_url()
    return render(request, template, context)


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
