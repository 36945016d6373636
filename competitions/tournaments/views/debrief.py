"""The debrief of a game with bargaining, as a page and on the big screen."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from competitions.tournaments.debrief.stored import negotiations_in
from competitions.tournaments.debrief.summary import debriefs
from competitions.tournaments.models import Tournament
from competitions.tournaments.views.context import results_or_404
from matches.models import Match, MatchQuerySet
from matches.parameters import int_from_query
from referee.game import Game

PAGES = {
    "deals": "Deals",
    "left": "Left on the table",
    "impasses": "Impasses",
    "below": "Below a walk-away",
    "offers": "First offers",
}
"""The templates of the debrief's parts, with their headings."""


@never_cache
def debrief(request: HttpRequest, tournament_id: int, on_screen: bool = False) -> HttpResponse:
    tournament = results_or_404(request, tournament_id).tournament
    # Until then its chart could give away a setup that others have yet to play.
    if tournament.status != Tournament.Status.FINISHED:
        raise Http404
    # An assignment is a layer above. Its debrief also has the people's own negotiations.
    own = Tournament.objects.filter(assignment__club__members__coach=request.user.pk or 0)
    if assignment_id := own.filter(pk=tournament.pk).values_list("assignment", flat=True).first():
        return redirect("assignment-debrief", assignment_id)
    matches = Match.objects.filter(in_tournament__tournament=tournament)
    context = {"event": tournament, "is_confidential": tournament.is_confidential}
    return render_debrief(request, tournament.game, matches, context, on_screen=on_screen)


def render_debrief(
    request: HttpRequest,
    game: Game,
    matches: MatchQuerySet,
    context: dict[str, Any],
    *,
    on_screen: bool,
) -> HttpResponse:
    """Show the matches with their secrets. `context` has their `event` and `is_confidential`."""
    if not game.bargaining:
        raise Http404
    hides_names = on_screen and request.GET.get("names") == "hidden"
    cases = debriefs(negotiations_in(matches, game.bargaining, hides_names=hides_names))
    chosen = min(int_from_query(request, "case") or 0, len(cases) - 1)
    shown = cases[chosen] if cases else None
    pages = {k: v for k, v in PAGES.items() if k != "below" or (shown and shown.below_walk_away)}
    page, match_id = request.GET.get("page", ""), int_from_query(request, "match")
    # A match's own page has its players' names, faces and words, so the screen shows its offers.
    openable = shown.negotiations if shown and hides_names else ()
    context = context | {
        "cases": cases,
        "debrief": shown,
        "opened": next((each for each in openable if each.match_id == match_id), None),
        "pages": pages,
        "page": page if page in pages else "deals",
        "on_screen": on_screen,
        "hides_names": hides_names,
        # A screen is the room's, whoever is signed in at it.
        "own_id": None if on_screen else request.user.pk,
    }
    return render(request, f"tournaments/debrief/{'screen' if on_screen else 'page'}.html", context)
