from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0001_outside_agents"),
    ]

    operations = [
        migrations.AddField(
            model_name="arrival",
            name="step_shown",
            field=models.PositiveIntegerField(
                default=0, help_text="By the Mafia routes, whose moves carry no step of their own."
            ),
        ),
    ]
