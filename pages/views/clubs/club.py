"""A club as its members see it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from agents.roster import agents_in_play, own_agent_or_404
from clubs import membership
from clubs.forms import CodeForm
from clubs.models import Club, Member
from competitions.tournaments.models import Tournament
from pages.views.clubs.organising import organiser_context, remove_member
from playbooks.models import Version
from referee.catalog import GAME_KEYS, all_games, load_game
from referee.game import Game

TOURNAMENTS_LISTED = 20


@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    coach_id = request.user.pk or 0
    for_all = Tournament.objects.filter(club=None).exclude(status=Tournament.Status.CANCELLED)
    context = {
        "form": CodeForm(),
        "clubs": Club.objects.filter(members__coach=coach_id).order_by("-pk"),
        "tournaments": [
            *for_all.unfinished()[:TOURNAMENTS_LISTED],
            *for_all.exclude(ended_at=None)[: TOURNAMENTS_LISTED // 4],
        ],
        "agents": agents_in_play(signed_in(request)) if coach_id else [],
    }
    return render(request, "clubs/clubs.html", context)


@never_cache
def club_page(request: HttpRequest, club_id: int) -> HttpResponse:
    club = get_object_or_404(Club.objects.open_to(request.user.pk), pk=club_id)
    member = club.members.filter(coach=request.user.pk or 0).first()
    shown = club.tournaments.open_to(request.user.pk).filter(assignment=None)
    tournaments = list(shown.exclude(status=Tournament.Status.CANCELLED))
    context: dict[str, Any] = {
        "club": club,
        "member": member,
        "tournaments": tournaments,
        "assignments": club.assignments.select_related("tournament").reverse() if member else [],
        "has_agent": member and bool(agents_in_play(member.coach)),
    }
    if club.is_run_by(request.user.pk):
        context |= organiser_context(request, club)
    return render(request, "clubs/club.html", context)


@login_required
def leave(request: HttpRequest, club_id: int) -> HttpResponse:
    member = _own_membership(request, club_id)
    if member.club.is_run_by(member.coach_id):
        raise Http404
    if request.method != "POST":
        return render(request, "clubs/leave.html", {"club": member.club})
    remove_member(member)
    messages.success(request, f"You have left {member.club.name}.")
    return redirect("clubs")


@never_cache
@login_required
def playbooks(request: HttpRequest, club_id: int) -> HttpResponse:
    member = _own_membership(request, club_id)
    pins = Member.shared.through.objects.filter(member__club=club_id)
    versions = Version.objects.filter(pk__in=pins.values("version"), agent__owner__is_active=True)
    shared = sorted(versions.select_related("agent"), key=lambda each: GAME_KEYS.index(each.text))
    own = {each.text: each for each in shared if each.agent.belongs_to(member.coach_id)}
    context = {
        "club": member.club,
        "shared": [(load_game(each.text), each) for each in shared],
        "own": [(game, own.get(game.key)) for game in all_games()],
        "agents": agents_in_play(member.coach),
    }
    return render(request, "clubs/playbooks.html", context)


@require_POST
@login_required(redirect_field_name=None)
def share(request: HttpRequest, club_id: int, game: Game) -> HttpResponse:
    member = _own_membership(request, club_id)
    if slug := slugify(request.POST.get("agent", "")):
        membership.share(member, own_agent_or_404(request, slug), game)
    else:
        membership.unshare(member, game)
    return redirect("club-playbooks", club_id)


def _own_membership(request: HttpRequest, club_id: int) -> Member:
    club = get_object_or_404(Club, pk=club_id)
    return get_object_or_404(club.members, coach=signed_in(request))
