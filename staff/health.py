"""Whether the parts of a running site are really there."""

from collections.abc import Iterable
from contextlib import closing, suppress

from celery import current_app
from django.core.cache import cache
from django.db import Error, connection
from kombu.exceptions import OperationalError
from redis import RedisError

from calls.models import Lane

BEAT = "beat"
PULSE_SECONDS = 2
PULSES_MISSED = 3


def show_pulse(parts: Iterable[str]) -> None:
    with suppress(RedisError):
        cache.set_many({f"pulse:{part}": True for part in parts}, PULSE_SECONDS * PULSES_MISSED)


def health() -> dict[str, bool]:
    return {
        "database": database_answers(),
        "broker": broker_answers(),
        "workers": _has_pulse(*Lane.values),
        BEAT: _has_pulse(BEAT),
    }


def database_answers() -> bool:
    """Asked past the pool, which would wait for its whole timeout before it said no."""
    probe = connection.copy()
    probe.settings_dict["OPTIONS"].pop("pool", None)
    with suppress(Error), closing(probe), probe.cursor() as cursor:
        cursor.execute("SELECT 1")
        return True
    return False


def broker_answers() -> bool:
    with suppress(OperationalError), current_app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        return True
    return False


def _has_pulse(*parts: str) -> bool:
    with suppress(RedisError):
        return len(cache.get_many([f"pulse:{part}" for part in parts])) == len(parts)
    return False
