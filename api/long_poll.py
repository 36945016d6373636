"""Waiting for a turn. A plain ASGI route, so that it holds no thread or database connection."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from api.keys import CONNECTION_HEADER, authenticate
from api.native import LONGEST_WAIT
from api.problems import EXPECTED, as_problem
from api.turns import has_news, turn_json
from matches.outside import Standing
from matches.watcher import in_thread, watcher
from pages.query import as_whole
from referee.shapes import JsonObject


class LongPoll:
    """Whatever does not ask to wait, or asks wrongly, goes on to Django."""

    def __init__(self, django: ASGIApp) -> None:
        self.django = django

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        wait = as_whole(request.query_params.get("wait", "")) or 0
        after = as_whole(request.query_params.get("after", ""))
        is_sound = after is not None or "after" not in request.query_params
        if not (request.method == "GET" and 0 < wait <= LONGEST_WAIT and is_sound):
            await self.django(scope, receive, send)
            return
        try:
            response = JSONResponse(await _turn(request, wait, after))
        except EXPECTED as error:
            problem = as_problem(error)
            response = JSONResponse(problem.as_json(), problem.status, problem.headers)
        response.headers["Cache-Control"] = "no-store"
        await response(scope, receive, send)


async def _turn(request: Request, wait: int, after: int | None) -> JsonObject:
    headers, match_id = request.headers, request.path_params["match_id"]
    known = partial(authenticate, headers.get("Authorization", ""), headers.get(CONNECTION_HEADER))
    agent = await in_thread(known)
    give_up_at = asyncio.get_running_loop().time() + wait
    # Its own reading first: a shared one may be older than this agent's last move.
    standing = await in_thread(partial(Standing.of, match_id))
    place = standing.at(agent)
    with watcher.channel(match_id) as channel, suppress(TimeoutError):
        async with asyncio.timeout_at(give_up_at):
            while not has_news(place, after):
                changed = channel.changed
                shared = await channel.read(Standing, partial(Standing.of, match_id))
                if shared.match.step > standing.match.step or not shared.match.is_running:
                    standing, place = shared, shared.at(agent)
                else:
                    await changed.wait()
    return turn_json(standing, place, after or 0)
