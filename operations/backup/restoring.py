from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from operations.backup import file, secret
from operations.backup.schema import Migration, applied_migrations, has_data, models_after
from privacy import deletion_log
from referee.shapes import JsonObject

Models = dict[str, type[Model]]


def restore(path: Path) -> tuple[Counter[str], str]:
    """Restore a backup into an empty site. Return the rows by table, and any warning."""
    header = next(file.read(path))
    migrations = {(app, name) for app, name in header["migrations"]}
    models = models_after(migrations)
    if has_data(present := models_after(applied_migrations())):
        raise CommandError(
            "This site has data, so nothing was restored. Move sideline.sqlite3* out of DATA_DIR, "
            "or give DATABASE_URL an empty database."
        )
    for _ in file.read(path):
        # To the end, so that a damaged file is refused before anything is touched.
        pass
    deletion_log.add(sorted(set(header.get("deletions", [])) - deletion_log.read()))
    _migrate_to(migrations, present)
    try:
        with transaction.atomic():
            counts = _load(models, islice(file.read(path), 1, None))
    except DatabaseError as error:
        # Not its message, which would quote the row.
        failure = f"The database refused the rows ({type(error).__name__}), so none was restored."
        raise CommandError(failure) from None
    finally:
        call_command("migrate", verbosity=0)
    return counts, secret.restore_key(header)


def _migrate_to(migrations: set[Migration], present: Models) -> None:
    if not applied_migrations() <= migrations:
        # Some migrations cannot be reversed, so a site that is ahead of the backup starts again.
        with connection.schema_editor() as editor:
            for table in present:
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
            MigrationRecorder(connection).flush()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    in_order = dict.fromkeys(
        each for key in sorted(migrations) for each in graph.forwards_plan(key)
    )
    missing = [key for key in in_order if key not in executor.loader.applied_migrations]
    executor.migrate([], plan=[(graph.nodes[key], False) for key in missing])


def _load(models: Models, batches: Iterable[JsonObject]) -> Counter[str]:
    counts: Counter[str] = Counter()
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    with connection.cursor() as cursor:
        for batch in batches:
            table, quote = batch["table"], connection.ops.quote_name
            by_name = {field.attname: field for field in models[table]._meta.concrete_fields}
            fields = [by_name[name] for name in batch["columns"]]
            # Not `bulk_create`, which would set each `auto_now` field to the present.
            cursor.executemany(
                f"INSERT INTO {quote(table)} ({', '.join(quote(str(f.column)) for f in fields)}) "
                f"VALUES ({', '.join(['%s'] * len(fields))})",
                [
                    [
                        f.get_db_prep_save(f.to_python(v), connection)
                        for f, v in zip(fields, row, strict=True)
                    ]
                    for row in batch["rows"]
                ],
            )
            counts[table] += len(batch["rows"])
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return counts
