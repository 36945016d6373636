from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import invitation_url
from agents.roster import agents_in_play, own_agent_or_404
from competitions.tournaments import private_tables
from competitions.tournaments.private_tables import guests_of, live_tables
from competitions.tournaments.views import chairs
from matches.access import TABLE_LINKS
from matches.match_request import CannotStart, MatchRequest
from matches.offers import Offers
from matches.parameters import parse_int
from matches.start_buttons import redirect_to_started, start_and_redirect
from referee.game import Game

MATCHES_LISTED = 5
LINKS_KEPT = 20


@require_POST
@login_required(redirect_field_name=None)
def open_table(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    return redirect(private_tables.open_table(own_agent_or_404(request, slug), game))


@never_cache
def table_page(request: HttpRequest, table_token: str) -> HttpResponse:
    if not (table := live_tables().filter(token=table_token).first()):
        return render(request, "tournaments/table_closed.html", status=HTTPStatus.GONE)
    if table.removals.filter(coach=request.user.pk or 0).exists():
        return render(request, "tournaments/table_removed.html", status=HTTPStatus.FORBIDDEN)
    if table.token not in (links := request.session.get(TABLE_LINKS, [])):
        request.session[TABLE_LINKS] = [*links, table.token][-LINKS_KEPT:]
    matches = list(table.matches.order_by("-pk").prefetch_related("seats__agent")[:MATCHES_LISTED])
    if not table.host:
        return chairs.table_page(request, table, matches)
    seated = [table.host, *guests_of(table)]
    context: dict[str, Any] = {
        "table": table,
        "seated": seated,
        "free": max(0, table.game.seat_count() - len(seated)),
        "own": next((each for each in seated if each.belongs_to(request.user.pk)), None),
        "agents": agents_in_play(signed_in(request)) if request.user.is_authenticated else [],
        "link": invitation_url(request, table.get_absolute_url()),
        "matches": matches,
        "running": next((match for match in matches if match.is_running), None),
    }
    if context["own"] == table.host:
        context["offer"] = Offers(table.host).of(MatchRequest(table.game))
        context["removals"] = table.removals.select_related("agent")
    return render(request, "tournaments/private_table.html", context)


@require_POST
@login_required(redirect_field_name=None)
def take_seat(request: HttpRequest, table_token: str) -> HttpResponse:
    table = get_object_or_404(live_tables(), token=table_token, host_coach=None)
    agent = own_agent_or_404(request, slugify(request.POST.get("agent", "")))
    page = table.get_absolute_url()
    return start_and_redirect(
        request, agent, lambda: private_tables.sit_down(table, agent), back=page
    )


@require_POST
@login_required(redirect_field_name=None)
def free_seat(request: HttpRequest, table_token: str) -> HttpResponse:
    """Free a guest's own seat, or remove any guest if the host asks."""
    table = get_object_or_404(live_tables(), token=table_token)
    slug = slugify(request.POST.get("agent", ""))
    if table.host and table.host.belongs_to(request.user.pk):
        # If the table has just closed, its page says so.
        with suppress(CannotStart):
            private_tables.remove_guest(table, slug)
    else:
        table.guests.remove(*table.guests.filter(slug=slug, owner=signed_in(request)))
    return redirect(table)


@require_POST
@login_required(redirect_field_name=None)
def allow_back(request: HttpRequest, table_token: str) -> HttpResponse:
    table = get_object_or_404(live_tables(), token=table_token, host__owner=signed_in(request))
    table.removals.filter(pk=parse_int(request.POST.get("removal", "")) or 0).delete()
    return redirect(table)


@require_POST
@login_required(redirect_field_name=None)
def play(request: HttpRequest, table_token: str) -> HttpResponse:
    table = get_object_or_404(live_tables(), token=table_token, host__owner=signed_in(request))
    page = table.get_absolute_url()
    return redirect_to_started(request, lambda: private_tables.play(table), page)
