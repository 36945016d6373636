from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("coaching", "0013_lab_work_becomes_tests")]

    operations = [
        migrations.DeleteModel(name="MatchReview"),
        migrations.DeleteModel(name="SeatEvaluation"),
    ]
