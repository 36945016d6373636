"""The two requests that an agent makes at every step, as plain ASGI routes in front of Django.

A long poll then holds no thread or connection. A move saves a new thread and the middleware.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.db import OperationalError
from django.http.request import split_domain_port, validate_host
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from accounts.locks import ROWS_GONE
from agents.models import Agent
from api.base import BODY_LIMIT, LARGEST_ID
from api.bodies import json_object
from api.keys import CONNECTION_HEADER, agent_from_header, authenticate, digest_in, digests_in_match
from api.native import LONGEST_WAIT
from api.problems import EXPECTED, Problem, as_problem
from api.schemas import MoveIn
from api.turns import has_news, turn_json
from matches.outside import MatchSnapshot, submit
from matches.parameters import parse_int
from matches.watcher import in_thread, watcher
from referee.shapes import JsonObject

logger = logging.getLogger(__name__)

# Not the watcher's threads, so that a turn that is ready never queues behind new requests.
_for_polls = ThreadPoolExecutor(8, thread_name_prefix="polls")
# A move may wait for its match's lock, and must not keep other matches' moves waiting too.
_for_moves = ThreadPoolExecutor(64, thread_name_prefix="moves")


class Unusual(Exception):
    """Django's route for the same address must answer this request."""


@dataclass(frozen=True)
class Shortcut:
    """Answers a well-formed request, and passes every other on to Django."""

    answer: Callable[[Request, int], Awaitable[JsonObject]]
    django: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        match_id, size = request.path_params["match_id"], request.headers.get("Content-Length", "0")
        is_small = "Transfer-Encoding" not in request.headers and int(size) <= BODY_LIMIT
        if not (is_small and 0 < match_id <= LARGEST_ID):
            return await self.django(scope, receive, send)
        try:
            body = await request.body()
            response = JSONResponse(await self._answer(request, match_id))
        except ClientDisconnect:
            return None
        except EXPECTED as error:
            response = _refusal(as_problem(error))
        except Unusual:
            return await self.django(scope, _beginning_with(body, receive), send)
        except OperationalError:
            status, reason = HTTPStatus.SERVICE_UNAVAILABLE, "The database is away. Ask again."
            response = _refusal(Problem(status, status.name, reason, retry_after=1))
        except Exception:
            status = HTTPStatus.INTERNAL_SERVER_ERROR
            logger.exception(status.phrase, extra={"match": match_id})
            response = _refusal(Problem(status, status.name, status.phrase))
        response.headers["Cache-Control"] = "no-store"
        return await response(scope, receive, send)

    async def _answer(self, request: Request, match_id: int) -> JsonObject:
        try:
            return await self.answer(request, match_id)
        except ROWS_GONE:
            # If the agent was deleted meanwhile, its key is now refused.
            await in_thread(
                partial(agent_from_header, request.headers["Authorization"]), _for_polls
            )
            raise


def _refusal(problem: Problem) -> JSONResponse:
    return JSONResponse(problem.as_json(), problem.status, problem.headers)


def _beginning_with(body: bytes, receive: Receive) -> Receive:
    """Put back a body that has been read."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


async def long_poll(request: Request, match_id: int) -> JsonObject:
    wait = parse_int(request.query_params.get("wait", "")) or 0
    after = parse_int(request.query_params.get("after", ""))
    is_sound = after is not None or "after" not in request.query_params
    if not (request.method == "GET" and 0 < wait <= LONGEST_WAIT and is_sound):
        raise Unusual
    give_up_at = asyncio.get_running_loop().time() + wait
    # The channel's snapshot may be older than this agent's last move.
    agent, snapshot = await in_thread(
        lambda: (_caller(request.headers), MatchSnapshot.of(match_id)), _for_polls
    )
    own = snapshot.at(agent)
    if has_news(own, after):
        return turn_json(snapshot, own, after or 0)
    authorization, is_key_valid = request.headers["Authorization"], False
    with watcher.channel(match_id) as channel, suppress(TimeoutError):
        async with asyncio.timeout_at(give_up_at):
            while not has_news(own, after):
                await channel.wait_past(snapshot.match.step)
                snapshot, digests = await channel.read(_reading, partial(_reading, match_id))
                own = snapshot.at(agent)
            is_key_valid = digest_in(authorization) in digests
    if not is_key_valid:
        # The key may have ended during the wait.
        await in_thread(partial(agent_from_header, authorization), _for_polls)
    return turn_json(snapshot, own, after or 0)


def _reading(match_id: int) -> tuple[MatchSnapshot, set[str]]:
    return MatchSnapshot.of(match_id), digests_in_match(match_id)


async def move(request: Request, match_id: int) -> JsonObject:
    if request.method != "POST" or not _is_for_this_site(request.headers):
        raise Unusual
    try:
        sent = MoveIn.model_validate(json_object(await request.body()))
    except (Problem, ValueError):
        raise Unusual from None

    def store() -> int:
        return submit(_caller(request.headers), match_id, sent.step, lambda *_: sent.move)

    return {"step": await in_thread(store, _for_moves)}


def _is_for_this_site(headers: Headers) -> bool:
    """Whether Django would accept the host, and not redirect to https."""
    host, _ = split_domain_port(headers.get("Host", ""))
    is_secure = not settings.IS_PUBLIC or headers.get("X-Forwarded-Proto") == "https"
    return is_secure and validate_host(host, settings.ALLOWED_HOSTS)


def _caller(headers: Headers) -> Agent:
    return authenticate(headers.get("Authorization", ""), headers.get(CONNECTION_HEADER))
