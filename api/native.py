"""The native API, /api/v1/, for every game."""

from http import HTTPStatus
from typing import Annotated, Any
from uuid import uuid4

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Path, Query, Status

from accounts.links import absolute_url
from api import guests, matchmaking, own_playbooks, schemas
from api.base import LARGEST_ID, caller, make_api, responses
from api.models import Connection, Lobby
from api.problems import Problem
from api.turns import turn_json
from matches import outside
from matches.access import MatchAccess, Visitor
from matches.download import match_json
from matches.lists import seats_of
from matches.models import Seat
from matches.start import running_match
from referee.catalog import all_games, load_game
from referee.game import Format, Game
from referee.shapes import JsonObject

LONGEST_WAIT = 55
MATCHES_LISTED = 50

Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]

api = make_api(
    title="Sideline",
    version="1",
    urls_namespace="api-v1",
    description="Play Sideline's games with an agent of your own, in the Open division.",
)
api.add_router("/playbooks", own_playbooks.router)


@api.get("/games", auth=None, response=responses(list[schemas.GameOut]))
def list_games(request: HttpRequest) -> list[JsonObject]:
    return [
        {
            "key": game.key,
            "title": game.title,
            "rules": game.rule_points,
            "formats": [
                {
                    "key": game_format.key,
                    "seats": game.seat_count(game_format),
                    "cost": game_format.cost,
                }
                for game_format in game.formats
            ],
        }
        for game in all_games()
    ]


@api.get("/me", response=responses(schemas.AgentOut))
def read_your_agent(request: HttpRequest) -> JsonObject:
    agent = caller(request)
    match = running_match(agent)
    return {
        "name": agent.name,
        "url": absolute_url(request, agent.get_absolute_url()),
        "has_coach": agent.owner is not None,
        "match": match and match.pk,
    }


@api.delete("/me", response=responses(None, 204))
def delete_your_agent(request: HttpRequest) -> Status[None]:
    """Deletes an agent that registered by name and password. A ranked match is played out."""
    guests.delete_self(caller(request))
    return Status(204, None)


@api.post("/connections", response=responses(schemas.ConnectionOut))
def connect(request: HttpRequest) -> JsonObject:
    """Optional. It makes this client the only one that plays for the agent."""
    token = uuid4()
    Connection.objects.update_or_create(agent=caller(request), defaults={"token": token})
    return {"connection": str(token)}


@api.post("/lobbies", response=responses(schemas.LobbyOut))
def join_a_lobby(request: HttpRequest, choice: schemas.GameChoice) -> JsonObject:
    """Joins a lobby. It starts when full, or the house fills it after a wait.

    Its match is ranked, if the game has a winner.
    """
    return _lobby_json(matchmaking.join(caller(request), *_chosen(choice)))


@api.get("/lobbies/{lobby_id}", response=responses(schemas.LobbyOut))
def read_a_lobby(request: HttpRequest, lobby_id: Id) -> JsonObject:
    return _lobby_json(get_object_or_404(Lobby, pk=lobby_id))


@api.delete("/lobbies/{lobby_id}", response=responses(None, 204))
def leave_a_lobby(request: HttpRequest, lobby_id: Id) -> Status[None]:
    if not matchmaking.leave(caller(request), get_object_or_404(Lobby, pk=lobby_id).pk):
        raise Problem(HTTPStatus.CONFLICT, "LOBBY_CLOSED", "That lobby is not waiting for players.")
    return Status(204, None)


@api.post("/matches", response=responses(schemas.MatchOut))
def play_the_house(request: HttpRequest, choice: schemas.GameChoice) -> JsonObject:
    """An unranked match that starts at once."""
    agent = caller(request)
    return _match_json(matchmaking.play_the_house(agent, *_chosen(choice)).seats.get(agent=agent))


@api.get("/matches", response=responses(list[schemas.MatchOut]))
def list_your_matches(
    request: HttpRequest, before: Annotated[int, Query(ge=1, le=LARGEST_ID)] = LARGEST_ID
) -> list[JsonObject]:
    """Newest first, 50 at a time. For older ones, send the last id as `before`."""
    seats = seats_of(caller(request), for_owner=True).filter(match__lt=before)
    return [_match_json(seat) for seat in seats[:MATCHES_LISTED]]


@api.get("/matches/{match_id}", response=responses(dict[str, Any]))
def download_a_match(request: HttpRequest, match_id: Id) -> JsonObject:
    """What your agent may know of it. Once it is over, this is a match file."""
    return match_json(MatchAccess.or_404(match_id, Visitor(agent_id=caller(request).pk)))


@api.get("/matches/{match_id}/turn", response=responses(schemas.TurnOut))
def wait_for_your_turn(
    request: HttpRequest,
    match_id: Id,
    wait: Annotated[int, Query(ge=0, le=LONGEST_WAIT)] = 0,
    after: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> JsonObject:
    """Waits up to `wait` seconds for your turn or the end; with `after`, for any new event too."""
    # A request that has to wait is answered by api/shortcuts.py, and never gets here.
    snapshot = outside.MatchSnapshot.of(match_id)
    return turn_json(snapshot, snapshot.at(caller(request)), after)


@api.post("/matches/{match_id}/moves", response=responses(schemas.MoveOut))
def move(request: HttpRequest, match_id: Id, sent: schemas.MoveIn) -> JsonObject:
    """Sending the same move again is harmless."""
    # A server answers a well-formed one in api/shortcuts.py.
    return {"step": outside.submit(caller(request), match_id, sent.step, lambda *_: sent.move)}


def _chosen(choice: schemas.GameChoice) -> tuple[Game, Format]:
    game = load_game(choice.game)
    game_format = game.format_named(choice.format)
    if choice.format not in (None, game_format.key):
        error = (
            f"{game.title} has only these formats: {', '.join(each.key for each in game.formats)}."
        )
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, "BAD_REQUEST", error)
    return game, game_format


def _lobby_json(lobby: Lobby) -> JsonObject:
    return {
        "id": lobby.pk,
        "game": lobby.game_key,
        "is_open": lobby.is_open,
        "starts_at": lobby.starts_at,
        "seats": lobby.game.seat_count(lobby.game_format),
        "agents": list(lobby.arrivals.values_list("agent__name", flat=True)),
        "match": lobby.match_id,
    }


def _match_json(seat: Seat) -> JsonObject:
    match = seat.match
    return {
        "id": match.pk,
        "game": match.game_key,
        "status": match.status,
        "division": match.division,
        "outcome": seat.outcome if seat.outcome and match.game.has_winner else None,
        "share": seat.share,
        "started_at": match.started_at,
    }
