from django.apps.registry import Apps
from django.db import migrations


def mark_those_behind_as_losers(apps: Apps, schema_editor: object) -> None:
    """A shared top score used to be stored as a draw for every seat."""
    seats = apps.get_model("matches", "Seat").objects
    endings = apps.get_model("matches", "StoredEvent").objects.filter(
        kind="result",
        match__game_key__in=["murder", "trust"],
        match__in=seats.filter(outcome="draw").values("match"),
    )
    for match_id, ending in endings.values_list("match", "data").iterator():
        scores = ending["scores"]
        # In Trust, a player who is out keeps its score but has no share in the draw.
        if active := ending.get("active", range(len(scores))):
            best = max(scores[seat] for seat in active)
            top = [seat for seat in active if scores[seat] == best]
            seats.filter(match=match_id).exclude(number__in=top).update(outcome="loss")


class Migration(migrations.Migration):
    dependencies = [("matches", "0009_seat_request")]

    operations = [migrations.RunPython(mark_those_behind_as_losers, migrations.RunPython.noop)]
