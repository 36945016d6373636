"""Keeping a position of a replay, for every test to include."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.links import safe_path
from agents.models import Agent
from coaching.lab.positions import MOST_KEPT, can_be_replayed, kept_positions
from matches.access import MatchAccess, Visitor
from matches.transcript import move_anchor


@login_required(redirect_field_name=None)
def keep_position(request: HttpRequest, match_id: int, step: int) -> HttpResponse:
    """Keep or forget a position if the form says so, and go to its move."""
    access = MatchAccess.or_404(match_id, Visitor(request.user.pk))
    match, seat = access.match, access.own_seat
    if not (seat and seat.agent and seat.agent.kind == Agent.Kind.COACHED):
        raise Http404
    if not (can_be_replayed(match) and match.moves.filter(step=step, seat=seat.number).exists()):
        raise Http404
    if "forget" in request.POST:
        seat.kept_positions.filter(step=step).delete()
    elif "keep" in request.POST:
        if kept_positions(seat.agent, match.game).count() >= MOST_KEPT:
            messages.info(request, f"You have kept {MOST_KEPT} positions. Remove one first.")
            return redirect("lab", seat.agent.slug, match.game)
        seat.kept_positions.get_or_create(step=step)
    move = f"{match.get_absolute_url()}#{move_anchor(step, seat.number)}"
    return redirect(safe_path(request.POST.get("next", "")) or move)
