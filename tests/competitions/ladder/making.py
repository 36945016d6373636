"""Ranked matches and nights, played here and now as a worker would play them."""

from django.db.models import F

from accounts.models import Coach, Plan
from competitions.ladder import night
from competitions.ladder.models import LadderEntry, Rating, Season
from competitions.ladder.ranked import rivals_for
from competitions.ladder.settling import settle
from competitions.ladder.skills import player_key
from matches.lease import claimable_matches
from matches.match_request import MatchRequest
from matches.start import start_match
from players.practice import PracticeEngine
from referee.catalog import load_game
from tests.making import fast_forward, finish, make_agent, start


def enter(agent, **choices):
    LadderEntry.objects.update_or_create(agent=agent, defaults=choices)
    return agent


def willing(name, email=None, **choices):
    agent = make_agent(name, email or f"{name}@example.com")
    return enter(agent, **choices or {"takes_all_comers": True})


def sleeper(name, email=None, games=("deal",)):
    return willing(name, email, autoplay=True, games=list(games))


def move_to_plan(agent, name):
    Coach.objects.filter(pk=agent.owner_id).update(plan=Plan.objects.get(name=name))
    agent.owner.refresh_from_db()


def allow_a_night(matches):
    """For each agent that a plan has room for."""
    Plan.objects.update(matches_a_night=matches * F("agents"))


def rate_at(agent, mu, game="deal"):
    season, _ = Season.objects.get_or_create(
        game_key=game, division="standard", model=PracticeEngine.model_name
    )
    Rating.objects.create(season=season, key=player_key(agent.pk), agent=agent, mu=mu)


def start_ranked(agent, game="deal"):
    request = MatchRequest(load_game(game), "ranked")
    return start_match(agent, request, rivals_for(agent, request)).match


def settled(match):
    settle(fast_forward(match).pk)
    return match


def ranked(agent, game="deal"):
    return settled(start_ranked(agent, game))


def start_as(kind, agent, game="deal", seed=1):
    """Against the house, on a known seed."""
    match = start(agent, game, seed)
    match.kind = kind
    match.save(update_fields=["kind"])
    return match


def agents_in(match):
    return {seat.agent for seat in match.seats.all() if not seat.agent.is_house}


def play_round():
    for match in claimable_matches():
        finish(match)


def play_night():
    night.begin_night()
    while night.advance_open_nights():
        play_round()
