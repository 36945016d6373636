from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import psycopg
from django.db import Error, connection
from django.db.backends.utils import CursorWrapper


def release_connection() -> None:
    """Close this thread's database connection, which it need not hold while it waits."""
    if not connection.in_atomic_block:
        connection.close()


@contextmanager
def prepared_cursor() -> Iterator[CursorWrapper]:
    """Yield a cursor whose statements PostgreSQL parses and plans once for each connection."""
    connection.ensure_connection()
    driver = connection.connection
    usual = driver.cursor_factory, driver.prepare_threshold
    driver.cursor_factory, driver.prepare_threshold = psycopg.Cursor, 0
    try:
        with connection.cursor() as cursor:
            yield cursor
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual


def database_is_up() -> bool:
    with suppress(Error), unpooled_cursor() as cursor:
        cursor.execute("SELECT 1")
        return True
    return False


@contextmanager
def unpooled_cursor() -> Iterator[CursorWrapper]:
    """Yield a cursor that bypasses the pool, which would wait out its timeout before failing."""
    probe = connection.copy()
    probe.settings_dict["OPTIONS"].pop("pool", None)
    with closing(probe), probe.cursor() as cursor:
        yield cursor
