"""The stand-in in a process of its own, so that it never waits for the bench's interpreter."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.managers import BaseManager

import uvicorn
from starlette import requests, responses
from starlette.types import Receive, Scope, Send

from tests.support.stand_in import Request, Response, StandIn, completion


class _LeanStandIn(StandIn):
    """Answers from an event loop. A thread for each call takes CPU time from what is measured."""

    def serve_forever(self, poll_interval: float = 0) -> None:
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            lifespan="off",
            log_level="warning",
            proxy_headers=False,
            timeout_keep_alive=3600,
        )
        uvicorn.Server(config).run([self.socket])

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        sent = requests.Request(scope, receive)
        try:
            request = Request(scope["path"], dict(sent.headers.items()), await sent.json())
        except requests.ClientDisconnect:
            return
        self.requests.append(request)
        response = self.respond(request)
        request.usage.update(response.body["usageMetadata"])
        while (left := request.arrived + self.latency - time.time()) > 0:
            # The loop counts in milliseconds, and would spin through a shorter wait.
            await asyncio.sleep(max(left, 0.001))
        await responses.JSONResponse(response.body)(scope, receive, send)


class Model:
    def __init__(self) -> None:
        self._server = _LeanStandIn().__enter__()

    def url(self) -> str:
        return self._server.url

    def answer_in(self, seconds: float) -> None:
        """Also forgets the requests so far."""
        self._server.latency, self._server.requests = seconds, []

    def hurry(self) -> None:
        self._server.latency = 0

    def say(self, line: str) -> None:
        """Every agent says and thinks this line from now on."""

        def respond(request: Request) -> Response:
            move = request.fitting_value()
            words = dict.fromkeys(move.keys() & {"say", "think"}, line)
            return completion(request, json.dumps(move | words))

        self._server.respond = respond

    def think(self, tokens: int) -> None:
        """Every reply is billed for that many more tokens from now on."""
        respond = self._server.respond

        def with_thinking(request: Request) -> Response:
            response = respond(request)
            response.body["usageMetadata"]["thoughtsTokenCount"] = tokens
            return response

        self._server.respond = with_thinking

    def bill(self, price_in: float, price_out: float) -> float:
        return self._server.bill(price_in, price_out)

    def first_call_naming(self, name: str) -> float:
        """When it arrived, or 0 if none has."""
        naming = (each.arrived for each in self._server.requests if f'"{name}"' in each.user)
        return min(naming, default=0)


@contextmanager
def model_process() -> Iterator[Model]:
    BaseManager.register("Model", Model)
    with BaseManager() as manager:
        yield manager.Model()  # type: ignore[attr-defined]
