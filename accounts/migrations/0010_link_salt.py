from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_recovery_hash")]

    operations = [
        # Existing coaches get none, so that the links which they were sent still work.
        migrations.AddField(
            model_name="coach",
            name="link_salt",
            field=models.CharField(blank=True, default="", editable=False, max_length=32),
        ),
        migrations.AlterField(
            model_name="coach",
            name="link_salt",
            field=models.CharField(
                blank=True, default=accounts.models.new_link_salt, editable=False, max_length=32
            ),
        ),
    ]
