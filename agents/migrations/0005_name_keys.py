from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from agents.names import name_key, tidy_name


def renew_keys(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Keys no longer take i for l, and names no longer hold piles of accents."""
    for label, unique_within in (("agents.Agent", ()), ("clubs.Member", ("club_id",))):
        rows = apps.get_model(label).objects.using(schema_editor.connection.alias)
        for row in rows.values("pk", "name", "name_key", *unique_within):
            peers = rows.filter(**{field: row[field] for field in unique_within})
            for name in (tidy_name(row["name"]), row["name"]):
                key = name_key(name)
                if (name, key) == (row["name"], row["name_key"]):
                    break
                if not peers.filter(name_key=key).exclude(pk=row["pk"]).exists():
                    rows.filter(pk=row["pk"]).update(name=name, name_key=key)
                    break


class Migration(migrations.Migration):
    dependencies = [("agents", "0004_is_suspended"), ("clubs", "0001_initial")]

    operations = [migrations.RunPython(renew_keys, migrations.RunPython.noop)]
