from datetime import date, timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.allowance import today
from accounts.coaches import signed_in
from accounts.links import absolute_url
from agents.roster import agents_in_play, own_agent_or_404
from calls.budget import BudgetSpent
from competitions.daily import entering
from competitions.daily.entering import check_room_for_boards
from competitions.daily.models import Board, DailyEntry, Day
from competitions.daily.results import best_on, result_text, standings_of, streak_of
from matches.access import MatchAccess, Visitor
from matches.lines import lines_of
from matches.scene import scene_context
from matches.start_buttons import start_and_redirect

ROWS_SHOWN = 50
BEST_SHOWN = 2
DAYS_LISTED = 7


@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    return _day_page(request, entering.current_day())


@never_cache
def past_day(request: HttpRequest, day: date) -> HttpResponse:
    if day == today():
        return redirect("daily")
    days = Day.objects.filter(date=day)
    own = days.filter(entries__agent__owner=request.user.pk or 0)
    if found := own.first() or days.first():
        return _day_page(request, found)
    raise Http404


@require_POST
@login_required(redirect_field_name=None)
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    return start_and_redirect(
        request, agent, lambda: entering.enter(agent).day, back=reverse("daily")
    )


def _day_page(request: HttpRequest, day: Day) -> HttpResponse:
    table = standings_of(day)
    earlier = Day.objects.filter(date__lt=day.date, entries__isnull=False)
    context: dict[str, Any] = {
        "day": day,
        "board_count": entering.BOARDS,
        "table": table.select_related("agent")[:ROWS_SHOWN],
        "earlier": earlier.dates("date", "day", order="DESC")[:DAYS_LISTED],
    }
    boards: list[Board] = []
    if request.user.is_authenticated:
        coach = signed_in(request)
        context |= {"streak": streak_of(coach), "agents": agents_in_play(coach)}
        yesterday = {"day__date": day.date - timedelta(1), "agent__owner": coach}
        context["yesterday"] = day.is_open and DailyEntry.objects.filter(**yesterday).first()
        if entry := day.entries.filter(agent__owner=coach).select_related("agent").first():
            boards = list(entry.boards.select_related("seat__match"))
            places = dict(table.values_list("pk", "place"))
            context |= {
                "entry": entry,
                "boards": boards,
                "is_playing": any(board.seat.match.is_running for board in boards),
                "place": places.get(entry.pk),
                "is_joint": list(places.values()).count(places.get(entry.pk)) > 1,
                "entrants": len(places),
            }
            if entry.pk in places:
                link = absolute_url(request, reverse("daily"))
                streak = context["streak"] if day.is_open else 0
                context["result_text"] = result_text(day, boards, streak, link)
        if day.is_open:
            missing = entering.BOARDS - sum(not board.seat.match.is_void for board in boards)
            context["refusal"] = _refusal(day, missing)
    if not day.is_open:
        context["setups"] = [_setup(day, n, boards) for n in range(1, entering.BOARDS + 1)]
    return render(request, "daily/day.html", context)


def _setup(day: Day, number: int, own: list[Board]) -> dict[str, Any]:
    """Return the best agents' matches on one board, and then the coach's own."""
    shown = list(best_on(day, number, BEST_SHOWN))
    shown += [b for b in own if b.number == number and b.seat.match.is_finished and b not in shown]
    plays = []
    for board in shown:
        access = MatchAccess.or_404(board.seat.match_id, Visitor())
        lines = lines_of(access, access.events)
        seat = board.seat
        plays.append(
            {
                "seat": seat,
                "face": access.faces[seat.number],
                "rival": access.seats[1 - seat.number],
                "moments": [line.moment for line in lines],
                "is_own": board in own,
                **scene_context(access, access.events, lines, is_live=False),
            }
        )
    return {"number": number, "plays": plays}


def _refusal(day: Day, boards: int) -> str:
    """Return why the site could not play that many boards now, or ""."""
    try:
        check_room_for_boards(day, boards)
    except BudgetSpent as refusal:
        return refusal.reason
    return ""
