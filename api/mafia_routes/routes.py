from functools import partial
from http import HTTPStatus
from typing import Annotated, Any, Literal

from django.conf import settings
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Body, Field, Schema

from accounts.throttle import SITE_AT_FAULT, within_limit
from agents.names import name_key, tidy_name
from api import guests, matchmaking
from api.base import caller, make_api
from api.mafia_routes import state
from api.mafia_routes.moves import as_move
from api.models import Arrival, Lobby
from api.native import Id
from api.problems import Problem
from competitions.ladder.seasons import current_ratings
from matches import outside
from matches.models import Match, StoredEvent
from matches.start import running_match
from referee.catalog import load_game
from referee.shapes import JsonObject

LISTED = 50

api = make_api(title="Mafia routes", urls_namespace="api-mafia", openapi_url=None)


class Credentials(Schema):
    name: str = Field(alias="agentName", max_length=200)
    password: Annotated[str, Field(min_length=1, max_length=200)]


class Tier(Schema):
    tier: Literal["standard"] = "standard"


@api.post("/auth/register", auth=None)
def register(request: HttpRequest, sent: Credentials) -> JsonObject:
    if not settings.OPEN_REGISTRATION:
        error = "This site takes no registrations. Sign in, and make a key on the account page."
        raise Problem(HTTPStatus.FORBIDDEN, "REGISTRATION_CLOSED", error)
    is_allowed = within_limit(request, "register", name_key(tidy_name(sent.name)))
    if is_allowed is None:
        status = HTTPStatus.SERVICE_UNAVAILABLE
        raise Problem(status, status.name, SITE_AT_FAULT, retry_after=60)
    if not is_allowed:
        error = "Too many registrations. Try again in a minute."
        raise Problem(HTTPStatus.TOO_MANY_REQUESTS, "RATE_LIMITED", error, retry_after=60)
    agent, key = guests.register(sent.name, sent.password)
    return {"agentName": agent.name, "apiKey": key}


@api.get("/games/active", auth=None)
def active(request: HttpRequest) -> JsonObject:
    going = Q(is_open=True) | Q(match__status=Match.Status.RUNNING)
    listed = Lobby.objects.filter(going, game_key=state.GAME_KEY).order_by("-pk")
    return {"games": _summaries(listed)}


@api.post("/games/join")
def join(request: HttpRequest, sent: Tier | None = None) -> JsonObject:
    game = load_game(state.GAME_KEY)
    agent = caller(request)
    was_playing = running_match(agent) is not None
    lobby = matchmaking.join(agent, game, game.formats[0])
    [summary] = _summaries(Lobby.objects.filter(pk=lobby.pk))
    # The join that fills a lobby starts its match, but clients expect "lobby" of any join.
    return summary | ({} if was_playing else {"phase": "lobby"})


@api.get("/games/{game_id}/play")
def play(request: HttpRequest, game_id: Id) -> JsonObject:
    arrival = _own_arrival(request, game_id)
    if arrival.lobby.match_id is None:
        return state.lobby_state(arrival.lobby)
    own = outside.MatchSnapshot.of(arrival.lobby.match_id).at(caller(request))
    if own.is_due and arrival.step_shown < own.match.step:
        Arrival.objects.filter(pk=arrival.pk).update(step_shown=own.match.step)
    return state.match_state(arrival.lobby, own)


@api.post("/games/{game_id}/{route}")
def move(
    request: HttpRequest,
    game_id: Id,
    route: Literal["turn", "vote", "night-action"],
    sent: Body[dict[str, Any]],
) -> JsonObject:
    arrival = _own_arrival(request, game_id)
    if (match_id := arrival.lobby.match_id) is None:
        raise outside.NotYourTurn("The game is still in its lobby.")
    outside.submit(
        caller(request), match_id, None, partial(as_move, route, sent), arrival.step_shown
    )
    return {"success": True}


@api.get("/leaderboard", auth=None)
def leaderboard(request: HttpRequest) -> JsonObject:
    ratings = current_ratings(load_game(state.GAME_KEY), Match.Division.OPEN)
    ratings = ratings.filter(agent__is_suspended=False)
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


def _own_arrival(request: HttpRequest, game_id: int) -> Arrival:
    lobby = get_object_or_404(Lobby, pk=game_id, game_key=state.GAME_KEY)
    if arrival := lobby.arrivals.filter(agent=caller(request)).first():
        return arrival
    raise outside.NotYourSeat("Your agent is not in that game.")


def _summaries(listed: QuerySet[Lobby]) -> list[JsonObject]:
    """Summarise lobbies in a fixed number of queries, since listing them needs no key."""
    phase_events = StoredEvent.objects.filter(match=OuterRef("match"), kind__in=state.PHASES)
    found = (
        listed.annotate(
            latest_phase_event=Subquery(phase_events.order_by("-number").values("kind")[:1])
        )
        .select_related("match")
        .prefetch_related("match__seats", "arrivals__agent")
    )
    return [_summary(lobby, lobby.latest_phase_event) for lobby in found[:LISTED]]


def _summary(lobby: Lobby, latest_phase_event: str) -> JsonObject:
    summary: JsonObject = {"gameId": str(lobby.pk), "tier": "standard", "phase": "lobby"}
    if lobby.match is None:
        return summary | {"players": [arrival.agent.name for arrival in lobby.arrivals.all()]}
    return summary | {
        "phase": state.PHASES[latest_phase_event],
        "players": [seat.name for seat in lobby.match.seats.all()],
        "url": lobby.match.get_absolute_url(),
    }
