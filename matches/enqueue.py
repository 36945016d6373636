import logging
from typing import Any

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def enqueue_on_commit(task: str, *arguments: int, **options: Any) -> None:
    """Send the task when the transaction commits. If sending fails, a sweep finds the work."""

    def send() -> None:
        try:
            current_app.send_task(task, arguments, ignore_result=True, **options)
        except OperationalError:
            logger.warning("The broker is down, so %s is left for its sweep.", task)

    transaction.on_commit(send, robust=True)
