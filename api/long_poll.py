"""Waiting for a turn. A plain ASGI route, so that it holds no thread or database connection."""

import asyncio
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from django.db import Error
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from agents.models import Agent
from api.keys import CONNECTION_HEADER, authenticate, key_from_header
from api.native import LONGEST_WAIT
from api.problems import EXPECTED, Problem, as_problem
from api.turns import has_news, turn_json
from matches.outside import MatchSnapshot
from matches.parameters import parse_int
from matches.watcher import in_thread, watcher
from referee.shapes import JsonObject


class LongPoll:
    """Answers valid GETs that ask to wait, and passes every other request on to Django."""

    def __init__(self, django: ASGIApp) -> None:
        self.django = django

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        wait = parse_int(request.query_params.get("wait", "")) or 0
        after = parse_int(request.query_params.get("after", ""))
        is_sound = after is not None or "after" not in request.query_params
        if not (request.method == "GET" and 0 < wait <= LONGEST_WAIT and is_sound):
            await self.django(scope, receive, send)
            return
        try:
            response = JSONResponse(await _turn(request, wait, after))
        except EXPECTED as error:
            response = _refusal(as_problem(error))
        except Error:
            status, reason = HTTPStatus.SERVICE_UNAVAILABLE, "The database is away. Ask again."
            response = _refusal(Problem(status, status.name, reason, retry_after=1))
        response.headers["Cache-Control"] = "no-store"
        await response(scope, receive, send)


def _refusal(problem: Problem) -> JSONResponse:
    return JSONResponse(problem.as_json(), problem.status, problem.headers)


async def _turn(request: Request, wait: int, after: int | None) -> JsonObject:
    match_id, give_up_at = request.path_params["match_id"], asyncio.get_running_loop().time() + wait
    # A shared snapshot may be older than this agent's last move, so the first is not shared.
    agent, snapshot = await in_thread(partial(_first_snapshot, request.headers, match_id))
    own = snapshot.at(agent)
    if has_news(own, after):
        return turn_json(snapshot, own, after or 0)
    with watcher.channel(match_id) as channel, suppress(TimeoutError):
        async with asyncio.timeout_at(give_up_at):
            while not has_news(own, after):
                await channel.wait_past(snapshot.match.step)
                snapshot = await channel.read(MatchSnapshot, partial(MatchSnapshot.of, match_id))
                own = snapshot.at(agent)
    # The key may have ended during the wait.
    await in_thread(partial(key_from_header, request.headers["Authorization"]))
    return turn_json(snapshot, own, after or 0)


def _first_snapshot(headers: Headers, match_id: int) -> tuple[Agent, MatchSnapshot]:
    agent = authenticate(headers.get("Authorization", ""), headers.get(CONNECTION_HEADER))
    return agent, MatchSnapshot.of(match_id)
