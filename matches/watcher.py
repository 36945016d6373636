"""One task a process watches every match that has a listener, in one query."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection
from django.utils import timezone

from matches.models import Match

T = TypeVar("T")

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.05

_threads = ThreadPoolExecutor(4, thread_name_prefix="streams")


def in_thread(read: Callable[[], T], threads: Executor = _threads) -> "asyncio.Future[T]":
    """Run `read` on one of those threads, and close its database connection afterwards."""

    def read_and_close() -> T:
        try:
            return read()
        finally:
            connection.close()

    return asyncio.get_running_loop().run_in_executor(threads, read_and_close)


class Progress(NamedTuple):
    """The fields of a match whose change wakes its listeners."""

    step: int
    is_running: bool
    is_held: bool
    revision: int


@dataclass
class Channel:
    """One match, shared by all who listen to it."""

    listeners: int = 0
    progress: Progress | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    readings: dict[Hashable, "asyncio.Future[Any]"] = field(default_factory=dict)

    async def read(self, key: Hashable, read: Callable[[], T]) -> T:
        """Return `read()`, shared by all who ask with the same key until the match changes."""
        if key not in self.readings:
            self.readings[key] = in_thread(read)
        try:
            # Shielded, so that one listener who leaves does not cancel it for the rest.
            reading: T = await asyncio.shield(self.readings[key])
        except Error:
            self.readings.pop(key, None)
            raise
        return reading

    async def wait_past(self, step: int) -> None:
        """Wait until that step has been played, or the match has ended."""
        while not self.progress or (self.progress.is_running and self.progress.step <= step):
            await self.changed.wait()

    def publish(self, progress: Progress | None) -> None:
        if progress != self.progress:
            self.changed.set()
            self.progress, self.changed, self.readings = progress, asyncio.Event(), {}


class Watcher:
    def __init__(self) -> None:
        self._channels: dict[int, Channel] = {}
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def channel(self, match_id: int) -> Iterator[Channel]:
        channel = self._channels.setdefault(match_id, Channel())
        channel.listeners += 1
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            yield channel
        finally:
            channel.listeners -= 1
            if not channel.listeners:
                del self._channels[match_id]

    async def _watch(self) -> None:
        while ids := list(self._channels):
            try:
                found = await in_thread(lambda: _progress_of(ids))
            except Error as error:
                logger.warning("Matches could not be watched: %s", type(error).__name__)
            else:
                for match_id in ids:
                    with suppress(KeyError):
                        self._channels[match_id].publish(found.get(match_id))
            await asyncio.sleep(POLL_SECONDS)


def _progress_of(ids: list[int]) -> dict[int, Progress]:
    now, matches = timezone.now(), Match.objects.filter(pk__in=ids)
    rows = matches.values_list("pk", "step", "status", "held_until", "revision")
    return {
        pk: Progress(step, status == Match.Status.RUNNING, (held_until or now) > now, revision)
        for pk, step, status, held_until, revision in rows
    }


watcher = Watcher()
