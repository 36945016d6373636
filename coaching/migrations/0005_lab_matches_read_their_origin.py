from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q

WITHHELD = "[message withheld]"


def point_at_origins(apps: Apps, schema_editor: object) -> None:
    """A match that was played on held its own copy of the earlier messages."""
    matches, seats = (apps.get_model("matches", name).objects for name in ("Match", "Seat"))
    jobs = apps.get_model("coaching", "Job").objects
    for job in jobs.filter(kind="rethink", result__has_key="match").iterator():
        copy = matches.filter(pk=job.result["match"]).first()
        seat = seats.filter(pk=job.request["seat"]).first()
        if not (copy and seat):
            continue
        copy.origin_id, copy.origin_step = seat.match_id, job.request["step"]
        copy.save(update_fields=["origin", "origin_step"])
        copied = Q(step__lte=copy.origin_step) & ~Q(step=copy.origin_step, seat=seat.number)
        for rows, column in ((copy.moves, "content"), (copy.events, "data")):
            for row in rows.filter(copied, **{f"{column}__has_key": "say"}):
                getattr(row, column)["say"] = WITHHELD
                row.save(update_fields=[column])


class Migration(migrations.Migration):
    dependencies = [("coaching", "0004_notices_without_causes"), ("matches", "0008_marks")]

    # It has no reverse, since the copies that it overwrites are gone.
    operations = [migrations.RunPython(point_at_origins)]
