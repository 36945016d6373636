from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def close_seasons_that_went_by_points(apps: Apps, schema_editor: object) -> None:
    seasons = apps.get_model("ladder", "Season").objects
    seasons.filter(game_key__in=["deal", "murder", "trust"]).update(closed_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("ladder", "0004_shared_top_score")]

    operations = [
        migrations.AddField(
            model_name="season",
            name="closed_at",
            field=models.DateTimeField(
                blank=True, help_text="It went by points, and takes no more matches.", null=True
            ),
        ),
        migrations.RemoveConstraint(model_name="season", name="one_season"),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                condition=models.Q(closed_at=None),
                fields=("game_key", "division", "model"),
                name="one_open_season",
            ),
        ),
        migrations.RunPython(close_seasons_that_went_by_points, migrations.RunPython.noop),
    ]
