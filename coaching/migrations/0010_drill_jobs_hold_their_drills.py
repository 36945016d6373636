from django.apps.registry import Apps
from django.db import migrations


def copy_kept_drills_into_jobs(apps: Apps, schema_editor: object) -> None:
    """A run of drills used to hold no copy of the agent's name or kept drills, and read today's."""
    jobs, drills = (apps.get_model("coaching", name).objects for name in ("Job", "KeptDrill"))
    old = jobs.filter(kind="drills").exclude(request__has_keys=["name", "kept"])
    for job in old.select_related("agent").iterator():
        kept = drills.order_by("pk").filter(
            seat__agent=job.agent,
            seat__match__game_key=job.game_key,
            seat__match__rules_version=job.rules_version,
        )
        copies = list(kept.values("id", "seat_id", "step", "title", "acceptable"))
        job.request = {"name": job.agent.name, "kept": copies} | job.request
        job.save(update_fields=["request"])


class Migration(migrations.Migration):
    dependencies = [("coaching", "0009_evaluations_and_line_searches")]

    operations = [migrations.RunPython(copy_kept_drills_into_jobs, migrations.RunPython.noop)]
