"""What both clients need of HTTP: a time limit on a whole request, and the cost of no response."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import httpx2

from players.model import ModelBusy, NoAnswer

NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)


def no_response(error: httpx2.RequestError, max_tokens: int) -> ModelBusy:
    reason = f"no answer, {type(error).__name__}"
    return ModelBusy(reason) if isinstance(error, NEVER_SENT) else NoAnswer(reason, max_tokens)


def time_limit_hooks(seconds: float) -> dict[str, list[Callable[[Any], None]]]:
    """Return client hooks that limit a whole request's time.

    httpx2's own timeout is for each read, so blank keep-alive lines would put it off for ever.
    """

    def start(request: httpx2.Request) -> None:
        request.extensions["ends_at"] = time.monotonic() + seconds

    def limit(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _TimedBody(response.stream, response.request.extensions["ends_at"])

    return {"request": [start], "response": [limit]}


@dataclass
class _TimedBody(httpx2.SyncByteStream):
    body: httpx2.SyncByteStream
    ends_at: float

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self.body:
            if time.monotonic() > self.ends_at:
                raise httpx2.ReadTimeout("The response did not end in time.")
            yield chunk

    def close(self) -> None:
        self.body.close()
