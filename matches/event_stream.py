"""What every stream of server-sent events needs."""

import asyncio
from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse

SECONDS_BETWEEN_PINGS = 15
PING = ": still here\n\n"
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def event_stream(messages: AsyncIterator[str]) -> StreamingResponse:
    return StreamingResponse(messages, headers=HEADERS, media_type="text/event-stream")


async def pings_until(changed: asyncio.Event) -> AsyncIterator[str]:
    """So that a proxy does not take a quiet stream for a dead one."""
    while not changed.is_set():
        try:
            async with asyncio.timeout(SECONDS_BETWEEN_PINGS):
                await changed.wait()
        except TimeoutError:
            yield PING
