"""The response and keep-alive pings for streams of server-sent events."""

import asyncio
from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse

SECONDS_BETWEEN_PINGS = 15
PING = ": still here\n\n"
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def event_stream(messages: AsyncIterator[str]) -> StreamingResponse:
    return StreamingResponse(messages, headers=HEADERS, media_type="text/event-stream")


async def pings_until(changed: asyncio.Event) -> AsyncIterator[str]:
    """Yield pings until `changed` is set, so that a proxy does not close a quiet stream."""
    while not changed.is_set():
        try:
            async with asyncio.timeout(SECONDS_BETWEEN_PINGS):
                await changed.wait()
        except TimeoutError:
            yield PING
