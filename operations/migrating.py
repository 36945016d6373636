"""Migrating at the start, when other processes may be starting too."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from commands.requirements import require_database
from matches.exhibitions import add_first_exhibitions

# Any number will do, so long as every process uses the same one.
ADVISORY_LOCK = 0x51DE


def migrate_with_lock() -> None:
    """Migrate and add the first house matches, after any other process that is doing so."""
    with migration_lock():
        call_command("migrate", verbosity=0)
        add_first_exhibitions()
    connection.close()


def migration_lock() -> AbstractContextManager[None]:
    return _postgresql_lock() if settings.DATABASE_URL else _sqlite_lock()


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        # Under the lock, because even the first connection to a new file writes to it.
        require_database()
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    require_database()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        # If migrating fails, the process ends, and its lock with it.
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
