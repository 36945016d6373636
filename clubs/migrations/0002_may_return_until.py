from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def allow_one_return(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    member: Any = apps.get_model("clubs", "Member")
    members = member.objects.using(schema_editor.connection.alias)
    members.filter(came_by_name=True, coach__email__endswith="@sideline.invalid").update(
        may_return_until=timezone.now() + timedelta(days=30)
    )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="may_return_until",
            field=models.DateTimeField(
                blank=True, help_text="For one who joined by name before recovery words.", null=True
            ),
        ),
        migrations.RunPython(allow_one_return, migrations.RunPython.noop),
        migrations.RemoveField(model_name="member", name="came_by_name"),
    ]
