"""A tournament as its entrants and visitors see it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.allowance import tournament_calls_left
from accounts.coaches import signed_in
from accounts.links import invitation_url
from agents.roster import agents_in_play, own_agent_or_404
from clubs.attachments import attachment
from clubs.models import Return
from competitions.tournaments import downloads, entries
from competitions.tournaments.cost import allowance_refusal, budget_refusal, cost_of
from competitions.tournaments.crosstable import crosstable
from competitions.tournaments.draw.design import FEWEST_ENTRANTS
from competitions.tournaments.draw.measures import measure_of
from competitions.tournaments.draw.words import SHARED
from competitions.tournaments.places import movable_entries
from competitions.tournaments.results import Results
from competitions.tournaments.rounds import TOO_FEW
from competitions.tournaments.views.context import entry_context, public_context, results_or_404
from matches.start_buttons import start_and_redirect

ROWS_A_PAGE = 60


@never_cache
def tournament_page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = results_or_404(request, tournament_id)
    tournament, club, coach_id = results.tournament, results.tournament.club, request.user.pk
    context = public_context(results)
    context["may_enter"] = not club or club.members.filter(coach=coach_id or 0).exists()
    context["no_room"] = entries.entry_refusal(tournament, len(results.entries))
    if entry := results.entry_of(coach_id):
        context |= {"entry": entry, **entry_context(results, entry)}
    elif coach_id:
        context["agents"] = agents_in_play(signed_in(request))
        context["must_enter_again"] = results.must_enter_again(coach_id)
    if tournament.is_run_by(coach_id):
        context |= _organiser_context(request, results)
    context["rows_shown"] = f":{ROWS_A_PAGE}"
    return render(request, "tournaments/tournament.html", context)


def _organiser_context(request: HttpRequest, results: Results) -> dict[str, Any]:
    tournament = results.tournament
    asking = Return.objects.live().filter(member__club=tournament.club_id or 0, is_granted=False)
    context: dict[str, Any] = {"is_organiser": True, "has_returns": asking.exists()}
    context["has_movable_entries"] = movable_entries(tournament).exists()
    if tournament.is_open:
        coach, cost = signed_in(request), cost_of(results.design)
        is_short = len(results.entries) < FEWEST_ENTRANTS
        context |= {
            "cost": cost,
            "balance": tournament_calls_left(coach),
            "refusal": TOO_FEW
            if is_short
            else allowance_refusal(coach, cost.calls) or budget_refusal(results.design),
            "link": invitation_url(request, tournament.get_absolute_url()),
        }
    return context


@require_POST
@login_required(redirect_field_name=None)
def enter(request: HttpRequest, tournament_id: int) -> HttpResponse:
    page = results_or_404(request, tournament_id).tournament.get_absolute_url()
    agent = own_agent_or_404(request, slugify(request.POST.get("agent", "")))
    return start_and_redirect(
        request, agent, lambda: entries.enter(tournament_id, agent).tournament, back=page
    )


@login_required
def withdraw(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = results_or_404(request, tournament_id)
    tournament, entry = results.tournament, results.entry_of(request.user.pk)
    if not entry or entry.is_out or tournament.ended_at:
        return redirect(tournament)
    if request.method != "POST":
        return render(request, "tournaments/withdraw.html", {"tournament": tournament})
    entries.withdraw(tournament_id, signed_in(request).pk)
    messages.success(request, f"{entry.name} has withdrawn.")
    return redirect(tournament)


@never_cache
def crosstable_page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = _started_or_404(request, tournament_id)
    page = Paginator(results.standings, ROWS_A_PAGE).get_page(request.GET.get("page"))
    entry = results.entry_of(request.user.pk)
    context = {
        "tournament": results.tournament,
        "design": results.design,
        "measure": measure_of(results.design),
        "shared": SHARED if any(row.is_shared for row in page) else "",
        "table": crosstable(results, list(page)),
        "page": page,
        "own_number": entry and entry.number,
    }
    return render(request, "tournaments/crosstable.html", context)


@never_cache
def standings_csv(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = _started_or_404(request, tournament_id)
    is_organiser = results.tournament.is_run_by(request.user.pk)
    content = downloads.standings_csv(results, for_organiser=is_organiser)
    return _file(results, "standings.csv", content)


@never_cache
def matches_csv(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = _started_or_404(request, tournament_id)
    return _file(results, "matches.csv", downloads.matches_csv(results))


@never_cache
@login_required
def match_files(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = _started_or_404(request, tournament_id)
    content = "".join(downloads.match_lines(results)).encode()
    return _file(results, "matches.jsonl", content)


def _started_or_404(request: HttpRequest, tournament_id: int) -> Results:
    results = results_or_404(request, tournament_id)
    if not results.tournament.round:
        raise Http404
    return results


def _file(results: Results, kind: str, content: bytes) -> HttpResponse:
    return attachment(content, results.tournament.name, f"-{kind}", untitled="tournament")
