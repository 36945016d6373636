import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


class Message(NamedTuple):
    task: str
    arguments: tuple[int, ...]
    options: dict[str, Any]


def enqueue_on_commit(task: str, *arguments: int, **options: Any) -> None:
    """Send the task when the transaction commits. If sending fails, a sweep finds the work."""
    transaction.on_commit(lambda: _send(Message(task, arguments, options)), robust=True)


def send_through(send: Callable[[Message], None]) -> None:
    """Give this process's messages to `send` from now on, and not to the broker."""
    global _send
    _send = send


def send_to_broker(message: Message) -> None:
    try:
        current_app.send_task(
            message.task, message.arguments, ignore_result=True, **message.options
        )
    except OperationalError:
        logger.warning("The broker is down, so %s is left for its sweep.", message.task)


_send: Callable[[Message], None] = send_to_broker
