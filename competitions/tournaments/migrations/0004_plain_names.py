from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_must_enter_again")]

    operations = [
        migrations.RenameModel("Entry", "TournamentEntry"),
    ]
