"""The queue of work for the practice bots. Each kind takes at most one thread of a process."""

import logging
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from threading import Lock
from typing import TypeVar

from django.db import Error
from django.db.models import QuerySet
from django.utils import timezone

from coaching.models import BotWork
from referee.shapes import JsonObject

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=3)
"""How long until work is retried if its worker was killed. Doing it twice is harmless."""

Row = TypeVar("Row", bound=BotWork)

# It is all CPU, so a second thread would finish nothing sooner, and would hold up a lane.
_locks: dict[type[BotWork], Lock] = defaultdict(Lock)


def work_through(rows: QuerySet[Row], work: Callable[[Row], JsonObject | None]) -> None:
    """Do the work of every due row, oldest first, unless another thread is doing so."""
    lock = _locks[rows.model]
    if not lock.acquire(blocking=False):
        return
    try:
        while row := rows.filter(due_at__lte=timezone.now()).order_by("due_at").first():
            own = rows.filter(pk=row.pk, **row.inputs)
            if own.filter(due_at=row.due_at).update(due_at=timezone.now() + RETRY_AFTER):
                own.update(result=_result(row, work), due_at=None)
    finally:
        lock.release()


def _result(row: Row, work: Callable[[Row], JsonObject | None]) -> JsonObject | None:
    try:
        return work(row)
    except Error:
        raise
    except Exception:
        # Left due, it would fail the same way for ever, and its page would go on waiting.
        logger.exception("%s failed", row)
        return None
