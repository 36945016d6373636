from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import Error, connection
from django.db.backends.utils import CursorWrapper


def release_connection() -> None:
    """Hundreds of threads may be waiting for the model, and none needs a connection for that."""
    if not connection.in_atomic_block:
        connection.close()


def database_is_up() -> bool:
    with suppress(Error), unpooled_cursor() as cursor:
        cursor.execute("SELECT 1")
        return True
    return False


@contextmanager
def unpooled_cursor() -> Iterator[CursorWrapper]:
    """Past the pool, which would wait for its whole timeout before it said no."""
    probe = connection.copy()
    probe.settings_dict["OPTIONS"].pop("pool", None)
    with closing(probe), probe.cursor() as cursor:
        yield cursor
