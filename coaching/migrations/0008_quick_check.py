from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coaching", "0007_job_lease")]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("rethink", "What would it do now?"),
                    ("drills", "Drills"),
                    ("trial", "Trial"),
                    ("advice", "The assistant’s opinion"),
                    ("check", "Quick check"),
                ],
                max_length=10,
            ),
        ),
    ]
