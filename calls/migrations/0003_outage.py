import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0002_outside_agents"),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=200)),
                ("day", models.DateField()),
                (
                    "cause",
                    models.TextField(help_text="In our words: the provider's may quote a prompt."),
                ),
                ("times", models.PositiveIntegerField(default=0)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "paused_until",
                    models.DateTimeField(blank=True, help_text="For a daily quota.", null=True),
                ),
                (
                    "is_over",
                    models.BooleanField(
                        default=False, help_text="The doctor command got a move since."
                    ),
                ),
            ],
            options={
                "ordering": ["-seen_at"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("model", "day", "cause"), name="one_outage_a_cause"
                    )
                ],
            },
        ),
    ]
