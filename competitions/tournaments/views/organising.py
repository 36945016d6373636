"""What only a tournament's organiser may do."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.allowance import AllowanceSpent
from accounts.coaches import signed_in
from accounts.links import safe_path
from calls.budget import BudgetSpent
from clubs.organising import may_organise, own_club_or_404
from competitions.tournaments import entries, rounds
from competitions.tournaments.forms import TournamentForm
from competitions.tournaments.models import Tournament
from matches.match_request import CannotStart
from matches.parameters import parse_int
from referee.phrases import counted


@login_required
def new(request: HttpRequest, club_id: int | None = None) -> HttpResponse:
    coach = signed_in(request)
    club = None if club_id is None else own_club_or_404(request, club_id)
    return _handle_form(request, TournamentForm(coach, request.POST or None, club))


@login_required
def edit(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own(request, tournament_id)
    if not tournament.is_open and request.method != "POST":
        return redirect(tournament)
    form = TournamentForm(signed_in(request), request.POST or None, tournament.club, tournament)
    return _handle_form(request, form)


def _handle_form(request: HttpRequest, form: TournamentForm) -> HttpResponse:
    if form.is_valid() and may_organise(request, form) and (tournament := form.save()):
        if "game_key" in form.changed_data and tournament.entries.filter(must_enter_again=True):
            messages.info(request, "The game has changed, so everyone is asked to enter again.")
        return redirect(tournament)
    return render(request, "tournaments/form.html", {"form": form})


@require_POST
@login_required(redirect_field_name=None)
def enter_everyone(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own(request, tournament_id)
    count = entries.enter_everyone(tournament_id)
    messages.success(request, f"You have entered {counted(count, 'more agent')}.")
    return _back(request, tournament)


@require_POST
@login_required(redirect_field_name=None)
def go_on(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own(request, tournament_id)
    entries.drop_absent_from(Tournament.objects.filter(pk=tournament_id))
    try:
        rounds.go_on(tournament_id, parse_int(request.POST.get("round", "")) or 0)
    except (AllowanceSpent, BudgetSpent, CannotStart) as refusal:
        messages.info(request, f"It has not started. {refusal}")
    return _back(request, tournament)


@require_POST
@login_required(redirect_field_name=None)
def ask_for_break(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own(request, tournament_id)
    playing = Tournament.objects.filter(pk=tournament_id, status=Tournament.Status.PLAYING)
    playing.update(wants_break=True)
    return _back(request, tournament)


@login_required
def end(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own(request, tournament_id)
    if request.method == "POST":
        rounds.end_early(tournament_id, "The organiser ended it early." if tournament.round else "")
    elif not tournament.ended_at:
        return render(request, "tournaments/end.html", {"tournament": tournament})
    return redirect(tournament)


def _own(request: HttpRequest, tournament_id: int) -> Tournament:
    return get_object_or_404(signed_in(request).organised_tournaments, pk=tournament_id)


def _back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return redirect(safe_path(request.POST.get("next", "")) or tournament)
