import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("coaching", "0006_job_charge"),
    ]

    operations = [
        migrations.RenameField(model_name="job", old_name="claim", new_name="lease_token"),
        migrations.AddField(
            model_name="job",
            name="lease_until",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
