"""Whether the parts of a running site are really there."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from tempfile import TemporaryFile

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import Error, connection
from kombu.exceptions import OperationalError
from psycopg.errors import InsufficientPrivilege
from redis import RedisError

from calls.connections import unpooled_cursor
from calls.models import Lane

logger = logging.getLogger(__name__)

SPARE_BYTES = 256 * 1024
BEAT = "beat"
HEARTBEAT_SECONDS = 2
HEARTBEATS_MISSED = 3


def send_heartbeat(parts: Iterable[str]) -> None:
    with suppress(RedisError):
        cache.set_many(
            {f"pulse:{part}": True for part in parts}, HEARTBEAT_SECONDS * HEARTBEATS_MISSED
        )


def health() -> dict[str, bool]:
    return {"database": database_takes_writes(), **queue_health()}


def queue_health() -> dict[str, bool]:
    return {
        "broker": broker_is_up(),
        "workers": _has_heartbeat(*Lane.values),
        BEAT: _has_heartbeat(BEAT),
    }


def database_takes_writes() -> bool:
    """Whether a throwaway write succeeds. A database on a full disk still answers reads."""
    try:
        with unpooled_cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("CREATE TEMPORARY TABLE health AS SELECT 1")
            else:
                # Not a row, which would wait for every other writer.
                with TemporaryFile(dir=settings.DATA_DIR) as file:
                    file.write(bytes(SPARE_BYTES))
    except (Error, OSError) as error:
        if isinstance(error.__cause__, InsufficientPrivilege):
            # A role may be barred from temporary tables, and still write its own.
            return True
        logger.error("The database cannot be written to: %s", error)
        return False
    return True


def broker_is_up() -> bool:
    with suppress(OperationalError), current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        return True
    return False


def _has_heartbeat(*parts: str) -> bool:
    with suppress(RedisError):
        return len(cache.get_many([f"pulse:{part}" for part in parts])) == len(parts)
    return False
