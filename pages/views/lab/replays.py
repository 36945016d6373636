"""Lab work that starts from one of the coach's own finished matches."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from agents.models import Agent
from coaching.lab import advice, drills, rethink
from coaching.lab.moves import shown
from coaching.lab.positions import can_be_replayed
from matches.access import MatchAccess
from matches.match_request import setup_request
from matches.models import Seat
from matches.storage import position_before
from pages.lab_forms import KeepDrillForm
from pages.telling import Line, lines_of
from pages.views.starting import go_to_match, go_to_new
from referee.moves import parse

LINES_OF_LEAD_UP = 6


def _own_finished(
    request: HttpRequest, match_id: int, step: int | None = None
) -> tuple[MatchAccess, Seat, Agent]:
    access = MatchAccess.or_404(match_id, request.user.pk)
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
    return go_to_new(request, agent, lambda: rethink.start(seat, step, play_on=play_on), back=back)


@never_cache
@login_required
def keep_drill(request: HttpRequest, match_id: int, step: int) -> HttpResponse:
    access, seat, agent = _own_finished(request, match_id, step)
    game, (position, _) = access.match.game, position_before(access.match, step)
    ask = position.asks[seat.number]
    # Plain moves first, or they are lost under dozens of offers.
    legal = sorted(ask.legal_moves(), key=len)
    options = [shown(game, position, seat.number, access.names, parse(ask, m)) for m in legal]
    kept = seat.kept_drills.filter(step=step).first()
    initial = kept and {"title": kept.title, "acceptable": list(map(legal.index, kept.acceptable))}
    form = KeepDrillForm([option.sentence for option in options], request.POST or None, initial)
    others = [k for k in drills.kept_drills(agent, game) if (k.seat, k.step) != (seat, step)]
    if form.is_valid() and len(others) >= drills.MOST_KEPT:
        form.add_error("title", f"You have {len(others)} drills for this game. Remove one first.")
    if form.is_valid():
        acceptable = [legal[index] for index in form.cleaned_data["acceptable"]]
        fields = {"title": form.cleaned_data["title"], "acceptable": acceptable}
        seat.kept_drills.update_or_create(step=step, defaults=fields)
        messages.success(request, "Kept. It runs with the other drills from now on.")
        return redirect("lab", agent.slug, game)
    context = {
        "form": form,
        "match": access.match,
        "has_choice": len(legal) > 1,
        "lines": _lead_up(access, seat, step),
    }
    return render(request, "coaching/keep_drill.html", context)


def _lead_up(access: MatchAccess, seat: Seat, step: int) -> list[Line]:
    """The last few moves, after the opening: no move can be judged without the seat's secrets."""
    known = [event for event in access.events_known_to([seat.number]) if event.step < step]
    lines = lines_of(access, known)
    earlier, latest = lines[:-LINES_OF_LEAD_UP], lines[-LINES_OF_LEAD_UP:]
    return [line for line in earlier if not line.moment.event.step] + latest


@require_POST
@login_required(redirect_field_name=None)
def again(request: HttpRequest, match_id: int) -> HttpResponse:
    _, seat, agent = _own_finished(request, match_id)
    match, fields = seat.match, setup_request(seat.match).as_fields()
    return go_to_match(request, agent, match.game, match.get_absolute_url(), **fields)


@require_POST
@login_required(redirect_field_name=None)
def ask_assistant(request: HttpRequest, match_id: int) -> HttpResponse:
    _, seat, agent = _own_finished(request, match_id)
    if settings.ENGINE.is_practice:
        raise Http404
    return go_to_new(request, agent, lambda: advice.start(seat), back=seat.match.get_absolute_url())
