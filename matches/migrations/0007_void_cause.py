from django.apps.registry import Apps
from django.db import migrations, models

# How each of the sentences began that named a failure of the model.
CAUSES = r"^(Gemini |GEMINI_|GOOGLE_|LOCAL_MODEL|The server at |The prompt is |The model stayed )"


def keep_causes_for_staff(apps: Apps, schema_editor: object) -> None:
    apps.get_model("matches", "Match").objects.filter(void_reason__regex=CAUSES).update(
        void_cause=models.F("void_reason"), void_reason="The site's model is down."
    )


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_outside_agents")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="void_cause",
            field=models.TextField(blank=True, help_text="How the model failed. For staff only."),
        ),
        migrations.RunPython(keep_causes_for_staff, migrations.RunPython.noop),
    ]
