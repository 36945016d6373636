"""A live match as server-sent events. A plain ASGI route: Django would hold a thread for each."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.db import Error
from django.http import Http404, HttpRequest
from starlette.requests import Request
from starlette.responses import Response

from matches.access import MatchAccess, Visitor, reader_or_404
from matches.event_stream import event_stream, pings_until
from matches.parameters import parse_int
from matches.watcher import in_thread, watcher
from pages.live import Update, live_update

# Fewer than there are threads, so that no move waits behind a crowd that is still coming in.
_admitting = asyncio.Semaphore(2)


async def match_stream(request: Request) -> Response:
    match_id = request.path_params["match_id"]
    session_key = request.cookies.get(settings.SESSION_COOKIE_NAME)
    identify = partial(_visitor_at, match_id, session_key)
    try:
        async with _admitting:
            visitor = await in_thread(identify)
    except Http404:
        return Response(status_code=404)
    except Error:
        return Response(status_code=503)
    resumed = request.headers.get("Last-Event-ID") or request.query_params.get("after", "")
    return event_stream(_messages(match_id, visitor, identify, parse_int(resumed) or 0))


def _visitor_at(match_id: int, session_key: str | None) -> Visitor:
    """Return who reads the match. All who have no special access are one anonymous visitor."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    request.user = get_user(request)
    return reader_or_404(match_id, Visitor.of(request))


def _update_message(access: MatchAccess, cursor: int) -> tuple[Update, str]:
    update = live_update(access, cursor)
    data = "".join(f"data: {line}\n" for line in update.html.split("\n") if line.strip())
    return update, f"id: {update.cursor}\n{data}\n"


async def _messages(
    match_id: int, visitor: Visitor, identify: Callable[[], Visitor], cursor: int
) -> AsyncIterator[str]:
    # A person may move or leave without waking the channel, so a coach reads afresh on each stream.
    reader = object() if visitor.coach_id else visitor
    # On a database error the stream just ends, and the page falls back to polling.
    with suppress(Error, Http404), watcher.channel(match_id) as channel:
        last_sent = None
        while True:
            changed = channel.changed
            # Listeners who have fallen behind by different amounts still share one reading.
            access = await channel.read(
                (MatchAccess, reader), partial(MatchAccess.or_404, match_id, visitor)
            )
            # A stream ends with the sign-in that opened it.
            if visitor.coach_id and await in_thread(identify) != visitor:
                return
            # `changed` is in the key, so that an older message is never taken for news.
            update, message = await channel.read(
                (changed, reader, cursor), partial(_update_message, access, cursor)
            )
            # A step that this reader may not see must not show as an empty message either.
            state = (update.cursor, update.is_held, update.step_due, access.match.revision)
            if state != last_sent:
                cursor, last_sent = update.cursor, state
                yield message
            if not access.match.is_running:
                yield "event: over\ndata:\n\n"
                return
            async for ping in pings_until(changed):
                yield ping
