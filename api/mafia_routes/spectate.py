"""The spectators' stream. A spectator could be a player, so secrets come only at the end."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from django.db import Error
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from api.mafia_routes.state import GAME_KEY, PHASES, log_entry
from api.models import Lobby
from api.turns import event_json
from matches.access import MatchAccess, Visitor
from matches.event_stream import PING, event_stream, pings_until
from matches.parameters import parse_int
from matches.watcher import in_thread, watcher
from referee.shapes import JsonObject
from referee.views import of_kind

LOBBY_POLL_SECONDS = 1


async def spectate(request: Request) -> Response:
    find = Lobby.objects.filter(pk=request.path_params["game_id"], game_key=GAME_KEY).first
    if (lobby := await in_thread(find)) is None:
        return JSONResponse({"code": "NOT_FOUND", "error": "There is no such game."}, 404)
    cursor = parse_int(request.headers.get("Last-Event-ID", "")) or 0
    return event_stream(_messages(lobby, cursor))


async def _messages(lobby: Lobby, cursor: int) -> AsyncIterator[str]:
    with suppress(Error):
        while lobby.is_open:
            yield PING
            await asyncio.sleep(LOBBY_POLL_SECONDS)
            await in_thread(lobby.refresh_from_db)
        if lobby.match_id is None:
            return
        with watcher.channel(lobby.match_id) as channel:
            while True:
                changed = channel.changed
                entries, is_running = await channel.read(
                    _entries, partial(_entries, lobby.match_id)
                )
                for number, entry in enumerate(entries[cursor:], cursor + 1):
                    yield f"id: {number}\ndata: {json.dumps(entry)}\n\n"
                cursor = max(cursor, len(entries))
                if not is_running:
                    return
                async for ping in pings_until(changed):
                    yield ping


def _entries(match_id: int) -> tuple[list[JsonObject], bool]:
    access = MatchAccess.or_404(match_id, Visitor())
    match, names = access.match, access.names
    entries: list[JsonObject] = []
    for event in access.events_known_to([]):
        if event.kind in PHASES:
            entries.append({"type": "phase", "phase": PHASES[event.kind]})
        elif entry := log_entry(match, event, names):
            entries.append(entry)
    if not match.is_running:
        result = next(of_kind(access.events, "result"), None)
        secrets = [event for event in access.events if event.is_secret]
        entries.append(
            {
                "type": "finished",
                "winner": result["side"] if result else "void",
                "roles": {names[e["holder"]]: e["role"] for e in of_kind(secrets, "role")},
                "players": names,
                "secrets": [event_json(match.game, event, names) for event in secrets],
            }
        )
    return entries, match.is_running
