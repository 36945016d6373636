"""The big screen. It shows only what is public, whoever is signed in at the projector."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from clubs.organising import invitation
from competitions.tournaments.results import Results
from competitions.tournaments.views.context import public_context, results_or_404
from matches.access import MatchAccess, Visitor
from matches.lines import lines_context, lines_of
from matches.models import Match
from matches.parameters import int_from_query

ROWS_SHOWN = 10
LINES_SHOWN = 2


@never_cache
def screen(request: HttpRequest, tournament_id: int) -> HttpResponse:
    results = results_or_404(request, tournament_id)
    tournament, context = results.tournament, public_context(results)
    context["rows"] = context["rows"][:ROWS_SHOWN]
    context["is_organiser"] = tournament.is_run_by(request.user.pk)
    if context["is_organiser"] and tournament.club and tournament.club.has_live_code:
        context |= invitation(request, tournament.club)
    return render(request, "tournaments/screen.html", context)


@never_cache
def featured(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """Show one more line of a match on each request, so that a room can follow a quick one."""
    results = results_or_404(request, tournament_id)
    match_id, shown = int_from_query(request, "match"), int_from_query(request, "shown") or 0
    if not (match_id and results.tournament.matches.filter(match=match_id).exists()):
        match_id, shown = _next_to_feature(results, int_from_query(request, "after")), 0
    context: dict[str, object] = {"tournament": results.tournament}
    if match_id:
        access = MatchAccess.or_404(match_id, Visitor(request.user.pk))
        lines = lines_of(access, access.events_known_to([]))
        opening = sum(not line.moment.event.step for line in lines)
        shown = min(max(shown + 1, opening), len(lines))
        context |= lines_context(access, lines[:shown], is_live=True) | {
            "latest": lines[:shown][-LINES_SHOWN:],
            "shown": shown,
            "is_over": shown == len(lines) and not access.match.is_running,
        }
    return render(request, "tournaments/_featured.html", context)


def _next_to_feature(results: Results, after: int | None) -> int | None:
    """Return the latest round's next match to show, going down from the best-placed table."""
    places: dict[int | None, int] = {row.number: row.place for row in results.standings}
    latest = {
        each.match_id: each for each in results.fixtures if each.round == results.tournament.round
    }
    begun = Match.objects.filter(pk__in=latest, step__gt=1).exclude(status=Match.Status.VOID)
    order = sorted(
        begun.values_list("pk", flat=True),
        key=lambda pk: (sum(places.get(each, len(places)) for each in latest[pk].entrants), pk),
    )
    if after and after in order:
        return order[(order.index(after) + 1) % len(order)]
    return next(iter(order), None)
