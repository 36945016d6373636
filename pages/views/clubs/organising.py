"""What only a club's organiser may see and do."""

from collections import defaultdict
from io import BytesIO
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from agents.models import Agent
from cases.models import CaseVersion
from clubs import membership
from clubs.forms import ClubForm
from clubs.models import Club, Member, Return
from clubs.organising import invitation, may_organise, own_club_or_404
from competitions.tournaments.entries import drop_absent_from
from competitions.tournaments.models import Tournament
from competitions.tournaments.results import Results

TOURNAMENTS_SHOWN = 3


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(signed_in(request), request.POST or None)
    if form.is_valid() and may_organise(request, form):
        try:
            return redirect(membership.start_club(form.coach, **form.cleaned_data))
        except forms.ValidationError as error:
            form.add_error("name", error)
    return render(request, "clubs/new.html", {"form": form})


def organiser_context(request: HttpRequest, club: Club) -> dict[str, Any]:
    agents = Agent.objects.filter(kind=Agent.Kind.COACHED)
    members = club.members.exclude(coach=club.organiser_id).filter(coach__closed_at=None)
    places = defaultdict(list)
    for tournament in club.tournaments.filter(round__gt=0)[:TOURNAMENTS_SHOWN]:
        results = Results(tournament)
        for row in results.standings:
            if row.played and (agent := results.entries[row.number].agent):
                places[agent.owner_id].append((tournament, row))
    returns = Return.objects.live().filter(member__club=club, is_granted=False)
    return invitation(request, club) | {
        "is_organiser": True,
        "cases": CaseVersion.objects.newest_in(club),
        "members": [
            (member, places[member.coach_id])
            for member in members.prefetch_related("coach", Prefetch("coach__agents", agents))
        ],
        "returns": returns.select_related("member"),
    }


@require_POST
@login_required(redirect_field_name=None)
def replace_code(request: HttpRequest, club_id: int) -> HttpResponse:
    membership.replace_code(club := own_club_or_404(request, club_id))
    messages.success(request, "Here is the new code. The old one no longer works.")
    return redirect(club)


@never_cache
@login_required
def qr_code(request: HttpRequest, club_id: int) -> HttpResponse:
    svg, link = BytesIO(), invitation(request, own_club_or_404(request, club_id))["link"]
    segno.make_qr(link).save(svg, kind="svg", light="white", omitsize=True, border=4)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")


@login_required
def remove(request: HttpRequest, club_id: int, member_id: int) -> HttpResponse:
    club = own_club_or_404(request, club_id)
    member = club.members.exclude(coach=club.organiser_id).filter(pk=member_id).first()
    if member and request.method != "POST":
        return render(request, "clubs/remove.html", {"club": club, "member": member})
    if member:
        remove_member(member)
        messages.success(request, f"{member.name} is removed. Replace the code to keep them out.")
    return redirect(club)


@require_POST
@login_required(redirect_field_name=None)
def let_in(request: HttpRequest, club_id: int, return_id: int) -> HttpResponse:
    club = own_club_or_404(request, club_id)
    asked = Return.objects.live().filter(member__club=club, pk=return_id)
    if "refuse" in request.POST:
        asked.delete()
    elif asked.update(is_granted=True):
        messages.success(request, "They can come back in now.")
    else:
        messages.info(request, "That request is over. If they are still out, they can ask again.")
    return redirect(club)


def remove_member(member: Member) -> None:
    membership.remove(member)
    drop_absent_from(Tournament.objects.filter(club=member.club_id))
