from django.apps.registry import Apps
from django.db import migrations

# How each of the sentences began that named a failure of the model.
CAUSES = r"^(Gemini |GEMINI_|GOOGLE_|LOCAL_MODEL|The server at |The prompt is |The model stayed )"


def drop_causes(apps: Apps, schema_editor: object) -> None:
    jobs = apps.get_model("coaching", "Job").objects.filter(notice__regex=CAUSES)
    jobs.update(notice="The site's model is down.")


class Migration(migrations.Migration):
    dependencies = [("coaching", "0003_job_rules_version")]

    operations = [migrations.RunPython(drop_causes, migrations.RunPython.noop)]
