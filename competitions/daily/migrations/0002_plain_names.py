from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial")]

    operations = [
        migrations.RenameModel("Entry", "DailyEntry"),
    ]
