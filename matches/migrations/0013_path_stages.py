import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0005_name_keys"),
        ("matches", "0012_clubs_and_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="rival",
            field=models.CharField(
                blank=True, help_text="Whose stage of the path it was played in.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="stage_setup",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Which of that stage's setups it stands for, from 1.",
                null=True,
            ),
        ),
        migrations.CreateModel(
            name="EarlierWin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_key", models.CharField(max_length=20)),
                ("rival", models.CharField(max_length=40)),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_wins",
                        to="agents.agent",
                    ),
                ),
            ],
        ),
    ]
