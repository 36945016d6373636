from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from operations.backup import file, secret
from operations.backup.schema import applied_migrations, has_data, models_after
from privacy import deletion_log
from referee.shapes import JsonObject

ROWS_A_BATCH = 1000


def back_up(path: Path) -> Counter[str]:
    """Write the site to a backup, and return how many rows each table had."""
    counts: Counter[str] = Counter()
    with _snapshot():
        if not (migrations := applied_migrations()):
            raise CommandError("There is no site here to back up. Check DATA_DIR, or DATABASE_URL.")
        models = models_after(migrations)
        if path.is_file() and path.stat().st_size and not has_data(models):
            raise CommandError(f"This site has no coaches, so {path} is left as it is.")
        header = {
            "made_at": timezone.now(),
            "migrations": sorted(migrations),
            "deletions": sorted(deletion_log.read()),
            **secret.for_header(),
        }
        file.write(path, header, _batches(models, counts))
    return counts


@contextmanager
def _snapshot() -> Iterator[None]:
    """Make every query see one moment. On SQLite, `atomic` would hold up every writer."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _batches(models: dict[str, type[Model]], counts: Counter[str]) -> Iterator[JsonObject]:
    for table, model in models.items():
        columns = [field.attname for field in model._meta.concrete_fields]
        rows = model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_A_BATCH)
        while batch := list(islice(rows, ROWS_A_BATCH)):
            counts[table] += len(batch)
            yield {"table": table, "columns": columns, "rows": batch}
