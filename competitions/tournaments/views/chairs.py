"""The page of a private table at which friends play in person."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import invitation_url
from competitions.tournaments import chairs
from competitions.tournaments.models import PrivateTable
from competitions.tournaments.private_tables import live_tables
from matches.in_person import cost_of, people_faces
from matches.match_request import CannotStart
from matches.models import Match
from matches.person_form import PersonForm
from matches.start_buttons import redirect_to_started


def table_page(request: HttpRequest, table: PrivateTable, matches: list[Match]) -> HttpResponse:
    """Show the table. Posting a name takes a chair."""
    form = None
    if request.user.is_authenticated:
        form = PersonForm(signed_in(request), request.POST or None)
        try:
            if person := form.person():
                return redirect(chairs.sit_down(table, person))
        except CannotStart as refusal:
            form.add_error("name", str(refusal))
    seated = chairs.chairs_at(table)
    running = next((match for match in matches if match.is_running), None)
    context = {
        "table": table,
        "seated": list(zip(seated, people_faces(len(seated)), strict=True)),
        "host": seated[0],
        "own": next((chair for chair in seated if chair.coach_id == request.user.pk), None),
        "free": max(0, table.game.seat_count() - len(seated)),
        "form": form,
        "cost": cost_of(seated[0].coach, table.game, len(seated)),
        "link": invitation_url(request, table.get_absolute_url()),
        "matches": [match for match in matches if match != running],
        "running": running,
        "is_playing": running and running.seats.filter(coach=request.user.pk or 0).exists(),
    }
    return render(request, "seats/table.html", context)


@require_POST
@login_required(redirect_field_name=None)
def play(request: HttpRequest, table_token: str) -> HttpResponse:
    table = get_object_or_404(live_tables(), token=table_token, host_coach=signed_in(request))
    return redirect_to_started(request, lambda: chairs.play(table), table.get_absolute_url())


@require_POST
@login_required(redirect_field_name=None)
def get_up(request: HttpRequest, table_token: str) -> HttpResponse:
    """Free a guest's chair. When the host gets up, the table closes and its link is dead."""
    coach = signed_in(request)
    table = get_object_or_404(live_tables(), token=table_token, chairs__coach=coach)
    if table.host_coach_id != coach.pk:
        table.chairs.filter(coach=coach).delete()
        return redirect(table)
    chairs.close(table)
    messages.success(request, "The table is closed, and its link no longer works.")
    return redirect("take-a-seat", table.game)
