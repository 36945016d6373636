from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache

from accounts.coaches import signed_in
from accounts.links import absolute_url
from coaching.reviews import own_breaches, review_of
from matches.access import Sight
from matches.card import card_png
from matches.download import match_json
from matches.transcript import moments, move_anchor
from pages import telling
from pages.query import whole_from_query
from referee.stage import label

PUBLIC, ALL_KNOWING = "public", "all"


@never_cache
def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    sight = Sight.or_404(match_id, request.user.pk)
    match, own = sight.match, sight.own_seat
    context: dict[str, Any] = {
        "seats": sight.seats,
        "own_seat": own,
        "page_url": absolute_url(request, match.get_absolute_url()),
    }
    if match.is_running:
        context |= telling.drawn(sight, telling.lines_of(sight, sight.events))
    else:
        context |= _replay(sight, request.GET.get("view"))
    if own and own.agent:
        move = f"&move={context['turning_anchor']}" if context.get("is_own_review") else ""
        editor = reverse("editor", args=[own.agent.slug, match.game])
        context["editor_url"] = f"{editor}?match={match.pk}{move}"
        context["way"] = way = match.game.format_of(match.setup)
        if match.is_finished:
            context["again_cost"] = signed_in(request).plan.cost_of(way)
    return render(request, "matches/match.html", context)


@never_cache
def live_update(request: HttpRequest, match_id: int) -> HttpResponse:
    sight = Sight.or_404(match_id, request.user.pk)
    if not sight.match.is_running:
        return redirect(sight.match)
    return HttpResponse(telling.live_update(sight, whole_from_query(request, "after") or 0).html)


@never_cache
def download(request: HttpRequest, match_id: int) -> HttpResponse:
    return JsonResponse(match_json(Sight.or_404(match_id, request.user.pk)))


@cache_control(public=True, max_age=3600)
def card(request: HttpRequest, match_id: int) -> HttpResponse:
    sight = Sight.or_404(match_id, coach_id=None)
    return HttpResponse(card_png(sight.match.game, tuple(sight.names)), content_type="image/png")


def _replay(sight: Sight, asked_view: str | None) -> dict[str, Any]:
    match, own = sight.match, sight.own_seat
    seat_views = {str(seat.number): label(seat.name, 16) for seat in sight.seats}
    views = {PUBLIC: "Public", **seat_views, ALL_KNOWING: "All-knowing"}
    view = asked_view if asked_view in views else str(own.number) if own else PUBLIC
    seats = [int(view)] if view in seat_views else []
    events = sight.events if view == ALL_KNOWING else sight.events_known_to(seats)
    # The result is a spoiler, so the reveal tells it.
    lines = telling.lines_of(sight, [event for event in events if event.kind != "result"])
    secrets = moments(match.game, [e for e in sight.events if e.is_secret], sight.names)
    context = telling.drawn(sight, lines) | {"views": views, "view": view, "secrets": secrets}
    if match.is_finished:
        context["verdict"] = match.game.verdict(sight.events, sight.names)
        context["chart"] = match.game.chart and match.game.chart(sight.events, sight.names)
        reviewed = seats[0] if seats else own.number if own else 0
        context |= _review(sight, reviewed, lines, with_remarks=view == ALL_KNOWING)
    return context


def _review(
    sight: Sight, seat: int, lines: list[telling.Line], *, with_remarks: bool
) -> dict[str, Any]:
    review = review_of(sight, seat)
    turn = review.turning_point
    turning_anchor = move_anchor(turn.step, turn.seat) if turn else ""
    moves = {line.moment.anchor: line for line in lines if line.moment.anchor}
    if turning_anchor in moves:
        moves[turning_anchor].is_turning_point = True
    for remark in review.remarks if with_remarks else ():
        moves[move_anchor(remark.step, remark.seat)].remarks.append(remark)
    context: dict[str, Any] = {
        "review": review,
        "turning_anchor": turning_anchor,
        # A night move is not in every view.
        "turning_query": "" if turning_anchor in moves else f"?view={seat}",
    }
    if sight.own_seat and sight.own_seat.number == seat:
        breaches = [(each, move_anchor(each.step, seat)) for each in own_breaches(sight)]
        is_new = review.suggestion not in sight.own_seat.texts.playbooks
        context |= {
            "is_own_review": True,
            "breaches": breaches,
            "suggestion": review.suggestion if is_new else "",
            "mistakes": [
                (remark, move_anchor(remark.step, seat))
                for remark in review.remarks
                if remark.is_mistake and remark.seat == seat and remark != turn
            ],
        }
    return context
