"""Hands the practice bots' tasks to other processes, so that they use every core and slow no page.

Celery's prefork pool would fork a process that is full of threads, and its children could not
reach the queue in memory that `up` uses without Redis.
"""

import logging
import multiprocessing
import threading
import time
from typing import Any

import celery
from django.conf import settings

from matches.enqueue import send_to_broker
from matches.shutdown import taking_work
from operations.processes import bot_process

logger = logging.getLogger(__name__)

NAME = "bots"


class Task(celery.Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        queue = (self.request.delivery_info or {}).get("routing_key")
        if queue in settings.NICENESS_OF_BOT_QUEUES:
            return _own.run(self.name, args, settings.NICENESS_OF_BOT_QUEUES[queue])
        return self.run(*args, **kwargs)


class _OwnProcess(threading.local):
    """Each of a worker's threads has a process, which it starts when it first has work."""

    process: multiprocessing.process.BaseProcess | None = None

    def run(self, task: str, arguments: tuple[int, ...], niceness: int) -> None:
        if not (self.process and self.process.is_alive()):
            self._start(niceness)
        try:
            self.pipe.send((task, arguments))
            while message := self.pipe.recv():
                send_to_broker(message)
        except (EOFError, OSError):
            self.process = None
            with taking_work():
                logger.warning("A process of the bots ended during %s. A sweep resumes it.", task)

    def _start(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        # A worker that is stopping starts no process in place of those that it stops.
        with theirs, taking_work():
            process = context.Process(
                target=bot_process.serve, args=(theirs, niceness), name=NAME, daemon=True
            )
            process.start()
        self.process = process


def stop_bot_processes(seconds: float) -> None:
    """Tell each to hand back its work and exit, and wait for that."""
    deadline = time.monotonic() + seconds
    children = [each for each in multiprocessing.active_children() if each.name == NAME]
    for child in children:
        child.terminate()
    for child in children:
        child.join(max(0, deadline - time.monotonic()))


_own = _OwnProcess()
