import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coaching", "0011_model_reviews")]

    operations = [
        migrations.RenameModel("KeptDrill", "KeptPosition"),
        migrations.AlterField(
            "keptposition",
            "seat",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="kept_positions",
                to="matches.seat",
            ),
        ),
        migrations.AlterField("keptposition", "title", models.CharField(blank=True, max_length=80)),
        migrations.AlterField("keptposition", "acceptable", models.JSONField(default=list)),
        migrations.AlterField(
            "job",
            "kind",
            models.CharField(
                choices=[
                    ("check", "Moves"),
                    ("matches", "Matches"),
                    ("trial", "Trial"),
                    ("advice", "The assistant’s opinion"),
                ],
                max_length=10,
            ),
        ),
    ]
