from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ladder", "0007_recap_stopped_because")]

    operations = [
        migrations.RenameModel("Entry", "LadderEntry"),
        migrations.RenameField("RatedMatch", "showings", "results"),
    ]
