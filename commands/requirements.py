"""What a command needs before it can start, each with one sentence for when it is missing."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from calls.connections import database_is_up


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_database() -> None:
    if not database_is_up():
        raise CommandError("The database does not answer. Check DATABASE_URL, or DATA_DIR.")


def require_migrated() -> None:
    require_database()
    if not is_migrated():
        raise CommandError("The database is not up to date. Run the migrate command first.")


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            "This needs REDIS_URL. Without it, the up command does this work itself."
        )
