from typing import Any

from django.db import migrations


def drop_empty_keys(apps: Any, schema_editor: object) -> None:
    """Only closed seasons have a gain or a par. They keep theirs, and are never rated again."""
    for rated in (
        apps.get_model("ladder", "RatedMatch").objects.filter(season__closed_at=None).iterator()
    ):
        for result in rated.results:
            result.pop("gain", None)
            result.pop("par", None)
        rated.save(update_fields=["results"])


class Migration(migrations.Migration):
    dependencies = [("ladder", "0008_plain_names")]

    operations = [migrations.RunPython(drop_empty_keys, migrations.RunPython.noop)]
