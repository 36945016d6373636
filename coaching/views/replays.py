"""Lab work that starts from one of the coach's own finished matches."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from agents.models import Agent
from coaching.lab import drills, rethink
from coaching.lab.drill_choices import drill_choices
from coaching.lab.positions import can_be_replayed
from coaching.views.forms import KeepDrillForm
from coaching.views.scenes import Scene
from matches.access import MatchAccess, Visitor
from matches.models import Seat
from matches.start_buttons import start_and_redirect
from matches.storage import position_before


def _own_finished(
    request: HttpRequest, match_id: int, step: int | None = None
) -> tuple[MatchAccess, Seat, Agent]:
    access = MatchAccess.or_404(match_id, Visitor(request.user.pk))
    seat = access.own_seat
    if not (seat and seat.agent and seat.agent.kind == Agent.Kind.COACHED):
        raise Http404
    if not can_be_replayed(access.match):
        raise Http404
    if step is not None and not access.match.moves.filter(step=step, seat=seat.number).exists():
        raise Http404
    return access, seat, seat.agent


@require_POST
@login_required(redirect_field_name=None)
def what_now(request: HttpRequest, match_id: int, step: int) -> HttpResponse:
    _, seat, agent = _own_finished(request, match_id, step)
    play_on, back = "play_on" in request.POST, seat.match.get_absolute_url()
    return start_and_redirect(
        request, agent, lambda: rethink.start(seat, step, play_on=play_on), back=back
    )


@never_cache
@login_required
def keep_drill(request: HttpRequest, match_id: int, step: int) -> HttpResponse:
    access, seat, agent = _own_finished(request, match_id, step)
    game, (position, _) = access.match.game, position_before(access.match, step)
    kept = seat.kept_drills.filter(step=step).first()
    marked = kept.acceptable if kept else []
    choices = drill_choices(game, position, seat.number, access.names, marked)
    ticked = [index for index, choice in enumerate(choices) if choice.moves[0] in marked]
    initial = kept and {"title": kept.title, "acceptable": ticked}
    form = KeepDrillForm([choice.label for choice in choices], request.POST or None, initial)
    others = [k for k in drills.kept_drills(agent, game) if (k.seat, k.step) != (seat, step)]
    if form.is_valid() and len(others) >= drills.MOST_KEPT:
        form.add_error("title", f"You have {len(others)} drills for this game. Remove one first.")
    if form.is_valid():
        acceptable = [move for n in form.cleaned_data["acceptable"] for move in choices[n].moves]
        fields = {"title": form.cleaned_data["title"], "acceptable": acceptable}
        seat.kept_drills.update_or_create(step=step, defaults=fields)
        messages.success(request, "Kept. It runs with the other drills from now on.")
        return redirect("lab", agent.slug, game)
    context = {
        "form": form,
        "match": access.match,
        "has_choice": len(choices) > 1,
        "scene": Scene.of(game, position, seat.number, access.names),
    }
    return render(request, "coaching/keep_drill.html", context)
