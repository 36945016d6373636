"""The inside of a process that does the practice bots' tasks for a worker, one at a time."""

import logging
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread

import django
from celery import current_app
from django.db import connection

from matches.enqueue import send_through
from operations.processes.parent import when_parent_ends

logger = logging.getLogger(__name__)


def serve(worker: Connection, niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    # Ctrl-C reaches every process of the terminal, and it is for the worker to stop this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    # Only now, since it imports models.
    from operations.processes.workers import shut_down

    # Not in the handler: that pauses the task, which may hold a lock that handing back needs.
    signal.signal(signal.SIGTERM, lambda *_: Thread(target=shut_down, args=[0]).start())
    when_parent_ends(lambda: shut_down(0))
    current_app.loader.import_default_modules()
    send_through(worker.send)
    with suppress(EOFError, OSError):
        while True:
            _do(*worker.recv())
            worker.send(None)


def _do(task: str, arguments: tuple[int, ...]) -> None:
    try:
        current_app.tasks[task](*arguments)
    except Exception:
        logger.exception("%s failed", task)
    finally:
        connection.close()
