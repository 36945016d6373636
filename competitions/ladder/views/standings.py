from math import ceil

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.coaches import signed_in
from accounts.models import Coach
from agents.roster import agents_in_play
from competitions.ladder.badges import badges_of
from competitions.ladder.models import MATCHES_TO_SETTLE, Rating, Season
from competitions.ladder.points import RANKED_POINTS, balance_of
from competitions.ladder.seasons import place_of, standings
from matches.match_request import MatchRequest
from matches.models import Match
from matches.offers import Offers
from matches.parameters import int_from_query
from referee.catalog import games_with_winners
from referee.game import Game

PAGE_SIZE = 50
LEDGER_LINES_SHOWN = 30


def ladder(request: HttpRequest, game: Game) -> HttpResponse:
    divisions = dict(Match.Division.choices)
    division = request.GET.get("division", "")
    division = division if division in divisions else Match.Division.STANDARD
    seasons = list(Season.objects.filter(game_key=game.key, division=division))
    current = next((each for each in seasons if each.is_current), None)
    asked = int_from_query(request, "season")
    season = next((each for each in seasons if each.pk == asked), current)
    listed = standings(season) if season else Rating.objects.none()
    coach = request.user if isinstance(request.user, Coach) else None
    own_ratings = listed.filter(agent__owner=coach) if coach else listed.none()
    own_agents = agents_in_play(coach) if coach else []
    ranked = MatchRequest(game, Match.Kind.RANKED)
    context = {
        "game": game,
        "games": games_with_winners(),
        "divisions": divisions,
        "division": division,
        "season": season,
        "is_current": season == current,
        "other_seasons": [each for each in seasons if each != season],
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        "offers": [Offers(agent).of(ranked) for agent in own_agents],
        "own_places": [_placed(rating) for rating in own_ratings],
        "settles_after": MATCHES_TO_SETTLE,
    }
    return render(request, "ladder/ladder.html", context)


def _placed(rating: Rating) -> tuple[Rating, int, int]:
    """Return the rating with its place, and the page that holds it."""
    place = place_of(rating)
    return rating, place, ceil(place / PAGE_SIZE)


@login_required
def points(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    context = {
        "points": balance_of(coach),
        "badges": badges_of(coach),
        "for_ranked": RANKED_POINTS,
        "ledger": coach.ledger.all()[:LEDGER_LINES_SHOWN],
    }
    return render(request, "ladder/points.html", context)
