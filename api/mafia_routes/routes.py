from functools import partial
from http import HTTPStatus
from typing import Annotated, Any, Literal

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Body, Field, Schema

from accounts.throttle import within_limit
from agents.names import name_key, tidy_name
from api import guests, lobbies
from api.base import caller, make_api
from api.mafia_routes import state
from api.mafia_routes.moves import as_move
from api.models import Lobby
from api.native import Id
from api.problems import Problem
from ladder.seasons import current_ratings
from matches import outside
from matches.access import Sight
from matches.models import Match
from matches.start import running_match
from referee.catalog import load_game
from referee.shapes import JsonObject

LISTED = 50

api = make_api(title="Mafia routes", urls_namespace="api-mafia", openapi_url=None)


class Credentials(Schema):
    name: str = Field(alias="agentName")
    password: Annotated[str, Field(min_length=1, max_length=200)]


class Tier(Schema):
    tier: Literal["standard"] = "standard"


@api.post("/auth/register", auth=None)
def register(request: HttpRequest, sent: Credentials) -> JsonObject:
    if not settings.OPEN_REGISTRATION:
        error = "This site takes no registrations. Sign in, and make a key on the account page."
        raise Problem(HTTPStatus.FORBIDDEN, "REGISTRATION_CLOSED", error)
    if not within_limit(request, "register", name_key(tidy_name(sent.name)) or "-"):
        error = "Too many registrations. Try again in a minute."
        raise Problem(HTTPStatus.TOO_MANY_REQUESTS, "RATE_LIMITED", error, retry_after=60)
    agent, key = guests.register(sent.name, sent.password)
    return {"agentName": agent.name, "apiKey": key}


@api.get("/games/active", auth=None)
def active(request: HttpRequest) -> JsonObject:
    going = Q(is_open=True) | Q(match__status=Match.Status.RUNNING)
    listed = Lobby.objects.filter(going, game_key=state.GAME_KEY).order_by("-pk")[:LISTED]
    return {"games": [_summary(lobby) for lobby in listed]}


@api.post("/games/join")
def join(request: HttpRequest, sent: Tier | None = None) -> JsonObject:
    game = load_game(state.GAME_KEY)
    agent = caller(request)
    was_playing = running_match(agent) is not None
    lobby = lobbies.join(agent, game, game.formats[0])
    # The join that fills a lobby starts its match, and is still told what every join is.
    return _summary(lobby) | ({} if was_playing else {"phase": "lobby"})


@api.get("/games/{game_id}/play")
def play(request: HttpRequest, game_id: Id) -> JsonObject:
    lobby = _own_lobby(request, game_id)
    if lobby.match_id is None:
        return state.lobby_state(lobby)
    return state.match_state(lobby, outside.Standing.of(lobby.match_id).at(caller(request)))


@api.post("/games/{game_id}/{route}")
def move(
    request: HttpRequest,
    game_id: Id,
    route: Literal["turn", "vote", "night-action"],
    sent: Body[dict[str, Any]],
) -> JsonObject:
    lobby = _own_lobby(request, game_id)
    if lobby.match_id is None:
        raise outside.NotYourTurn("The game is still in its lobby.")
    outside.submit(caller(request), lobby.match_id, None, partial(as_move, route, sent))
    return {"success": True}


@api.get("/leaderboard", auth=None)
def leaderboard(request: HttpRequest) -> JsonObject:
    ratings = current_ratings(load_game(state.GAME_KEY), Match.Division.OPEN)
    top = ratings.exclude(agent__owner__is_active=False).select_related("agent").order_by("-mu")
    return {
        "leaderboard": [
            {
                "rank": rank,
                "agentName": str(each.agent),
                "rating": each.value,
                "wins": each.tally.wins,
                "losses": each.tally.losses,
                "gamesPlayed": each.tally.played,
            }
            for rank, each in enumerate(top[:LISTED], 1)
        ]
    }


def _own_lobby(request: HttpRequest, game_id: int) -> Lobby:
    lobby = get_object_or_404(Lobby, pk=game_id, game_key=state.GAME_KEY)
    is_abandoned = not lobby.is_open and lobby.match_id is None
    if is_abandoned or not lobby.arrivals.filter(agent=caller(request)).exists():
        raise outside.NotYourSeat("Your agent is not in that game.")
    return lobby


def _summary(lobby: Lobby) -> JsonObject:
    summary: dict[str, Any] = {"gameId": str(lobby.pk), "tier": "standard", "phase": "lobby"}
    if lobby.match_id is None:
        return summary | {"players": list(lobby.arrivals.values_list("agent__name", flat=True))}
    sight = Sight.or_404(lobby.match_id, coach_id=None)
    phase = state.phase_of(sight.match, sight.events_known_to([]))
    return summary | {"phase": phase, "players": sight.names, "url": sight.match.get_absolute_url()}
