from django.apps.registry import Apps
from django.db import migrations, models


def keep_the_places_of_those_begun(apps: Apps, schema_editor: object) -> None:
    apps.get_model("tournaments", "Tournament").objects.filter(round__gt=0).update(ranking="")


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_chairs"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="has_fixed_entries",
            field=models.BooleanField(
                default=False, help_text="Nobody may enter, and no entrant's texts may change."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_confidential",
            field=models.BooleanField(
                default=False, help_text="Its matches are too, and only its organiser may open it."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ranking",
            field=models.CharField(
                blank=True,
                choices=[("aim", "aim"), ("points", "points"), ("joint_gain", "joint_gain")],
                default="aim",
                help_text="Empty if it began when places went by total score.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="setup",
            field=models.JSONField(
                blank=True, help_text="Without one, the seed draws them.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournamententry",
            name="seat",
            field=models.PositiveSmallIntegerField(
                help_text="Without one, it plays them all.", null=True
            ),
        ),
        migrations.RunPython(keep_the_places_of_those_begun, migrations.RunPython.noop),
    ]
