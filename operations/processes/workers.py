"""Celery's workers and beat as threads: in a process of their own, or inside `up`."""

import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Collection, Mapping
from threading import Thread
from typing import NoReturn

from celery.app import app_or_default
from celery.app.trace import setup_worker_optimizations
from celery.beat import Scheduler, Service
from django.conf import settings
from django.db import Error

from calls.models import Lane
from matches.enqueue import enqueue_on_commit
from matches.lease import give_up_leases
from matches.shutdown import stop_taking_work
from operations.health import BEAT, HEARTBEAT_SECONDS, send_heartbeat
from operations.processes.bots import stop_bot_processes
from operations.processes.celery_app import make_app
from operations.processes.warm_up import warm_up
from players.engines import engine_for

logger = logging.getLogger(__name__)

# Under the ten seconds after which Docker kills a process that was told to stop.
SECONDS_TO_RELEASE_LEASES = 7
# A full worker leaves Redis alone for seconds, and a process does a hundred of these tasks in one.
PREFETCH_FOR_BOTS = 250
# A match of bots is mostly storing. More would only keep a click from the one write lock.
MOST_WRITERS_TO_SQLITE = 2


def start_workers(lanes: Collection[str]) -> dict[str, Thread]:
    """Start a worker for each lane, so that Play never waits behind background work."""
    engine_for(settings.ENGINE)
    app = app_or_default()
    # Without these two and a hostname, a worker in a thread runs nothing and says nothing.
    app.loader.import_default_modules()
    app.finalize()
    setup_worker_optimizations(app)
    warm_up()
    sizes = {Lane.PLAY.value: settings.PLAY_THREADS, Lane.BACKGROUND: settings.BACKGROUND_THREADS}
    sizes |= dict.fromkeys(settings.NICENESS_OF_BOT_QUEUES, settings.BOT_PROCESSES)
    if settings.ENGINE.is_practice and not settings.DATABASE_URL:
        sizes[Lane.BACKGROUND] = min(settings.BOT_PROCESSES, MOST_WRITERS_TO_SQLITE)
    threads = {}
    for queue in _queues_of(lanes):
        is_for_bots = queue in settings.NICENESS_OF_BOT_QUEUES
        # An app each, because an app knows only one set of queues to take from.
        worker = make_app().WorkController(
            hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
            queues=[queue],
            pool="threads",
            concurrency=sizes[queue],
            prefetch_multiplier=PREFETCH_FOR_BOTS if is_for_bots else 1,
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        threads[queue] = Thread(target=worker.start, name=queue, daemon=True)
        threads[queue].start()
    # Work that the last shutdown released need not wait for beat.
    enqueue_on_commit("matches.tasks.sweep_after_start")
    enqueue_on_commit("coaching.tasks.resume_jobs")
    enqueue_on_commit("coaching.tasks.sweep_jobs")
    enqueue_on_commit("coaching.tasks.sweep_searches")
    return threads


def _queues_of(lanes: Collection[str]) -> set[str]:
    return {*lanes, *(settings.NICENESS_OF_BOT_QUEUES if Lane.BACKGROUND in lanes else ())}


def start_beat() -> dict[str, Thread]:
    beat = Service(app_or_default(), scheduler_cls=Scheduler)
    thread = Thread(target=beat.start, name=BEAT, daemon=True)
    thread.start()
    return {BEAT: thread}


def supervise(threads: Mapping[str, Thread]) -> NoReturn:
    """Send the threads' heartbeat for /healthz, and end the process if one dies."""
    logger.info("Started: %s", ", ".join(threads))
    while all(thread.is_alive() for thread in threads.values()):
        send_heartbeat(threads)
        time.sleep(HEARTBEAT_SECONDS)
    logger.critical("A worker or beat thread has died.")
    shut_down(1)


def shut_down_on_signals() -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: shut_down(0))


def shut_down(status: int) -> NoReturn:
    """Release the leases and exit. Another worker, or the next start, resumes the work."""
    # A signal's handler may be inside the server's event loop, where Django refuses to query.
    releasing = Thread(target=_release_leases, name="hand-back")
    releasing.start()
    releasing.join(SECONDS_TO_RELEASE_LEASES)
    try:
        sys.stdout.flush()
    finally:
        # An ordinary exit would shut the thread pools under running jobs, which would then fail.
        os._exit(status)


def _release_leases() -> None:
    stop_taking_work()
    try:
        give_up_leases()
    except Error:
        logger.warning("Leases could not be given up, so they will run out.")
    stop_bot_processes(SECONDS_TO_RELEASE_LEASES)
