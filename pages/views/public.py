from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.allowance import GIVEN_BACK_A_DAY
from accounts.models import Plan
from agents.models import NAME_LIMIT, Agent
from competitions.ladder.predictions import has_open_market
from matches.lists import finished_matches, live_matches
from matches.parameters import int_from_query
from pages.featured import featured_html
from pages.match_filter import MatchFilter
from playbooks.texts import GAME_PLAYBOOK_LIMIT, GENERAL, PERSONA
from playbooks.versions import newest_versions
from referee.catalog import INTRO_GAME_KEY, all_games, load_game
from referee.game import Game
from referee.moves import SAY_LIMIT

PAGE_SIZE = 20


def home(request: HttpRequest) -> HttpResponse:
    context = {"featured": featured_html(), "intro_game": load_game(INTRO_GAME_KEY)}
    return render(request, "pages/home.html", context)


def match_list(request: HttpRequest) -> HttpResponse:
    before, form = int_from_query(request, "before"), MatchFilter(request.GET)
    finished = form.narrow(finished_matches())
    recent = list((finished.filter(pk__lt=before) if before else finished)[: PAGE_SIZE + 1])
    live = [] if before else list(form.narrow(live_matches())[:PAGE_SIZE])
    context = {
        "form": form,
        "live": live,
        "open_markets": [match.pk for match in live if has_open_market(match)],
        "recent": recent[:PAGE_SIZE],
        "older": recent[PAGE_SIZE - 1].pk if len(recent) > PAGE_SIZE else None,
    }
    return render(request, "pages/matches.html", context)


def rules(request: HttpRequest, game: Game) -> HttpResponse:
    setups = (each.setup for each in game.shipped_cases if each.setup)
    cases = list(map(game.bargaining.scenario, setups)) if game.bargaining else []
    return render(request, "pages/rules.html", {"game": game, "cases": cases})


def house(request: HttpRequest) -> HttpResponse:
    agents = list(Agent.objects.filter(kind=Agent.Kind.HOUSE))
    versions = newest_versions(agents, [PERSONA.key])
    personas = [(agent, versions[agent.pk, PERSONA.key].as_public_persona) for agent in agents]
    return render(request, "pages/house.html", {"personas": personas})


def limits(request: HttpRequest) -> HttpResponse:
    lengths = {
        "Name": NAME_LIMIT,
        PERSONA.title: PERSONA.limit,
        GENERAL.title: GENERAL.limit,
        "Each game’s playbook": GAME_PLAYBOOK_LIMIT,
        "A message in a match": SAY_LIMIT,
    }
    plans = Plan.objects.all()
    costs = [
        (g, game_format, [p.cost_of(game_format) for p in plans])
        for g in all_games()
        for game_format in g.formats
    ]
    context = {"plans": plans, "costs": costs, "lengths": lengths, "given_back": GIVEN_BACK_A_DAY}
    return render(request, "pages/limits.html", context)
