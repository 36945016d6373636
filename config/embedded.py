"""Celery's worker and beat as threads of the web process, for one machine with no Redis."""

from threading import Thread

from celery.app.trace import setup_worker_optimizations
from celery.beat import Scheduler, Service

from config.celery import app

PLAY_THREADS = 32


def start_worker_and_beat() -> None:
    # Without these three and a hostname, an embedded worker runs nothing and says nothing.
    app.finalize()
    app.set_default()
    setup_worker_optimizations(app)
    worker = app.WorkController(
        hostname="embedded@sideline",
        pool="threads",
        concurrency=PLAY_THREADS,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, scheduler_cls=Scheduler)
    Thread(target=worker.start, name="worker", daemon=True).start()
    Thread(target=beat.start, name="beat", daemon=True).start()
