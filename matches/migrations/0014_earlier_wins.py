from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q


def keep_the_rivals_beaten(apps: Apps, schema_editor: object) -> None:
    """One win used to beat the rival of a path match, or the losers of any other match."""
    earlier_win = apps.get_model("matches", "EarlierWin")
    on_path = Q(match__kind="path")
    beaten = (
        apps.get_model("matches", "Seat")
        .objects.filter(
            Q(match__game_key="mole") | Q(match__game_key="deal", match__agreed=True),
            on_path & Q(match__seats__number=1) | ~on_path & Q(match__seats__outcome="loss"),
            match__seats__agent__kind="house",
            outcome="win",
            moved=True,
            agent__owner__isnull=False,
        )
        .annotate(game_key=F("match__game_key"), rival=F("match__seats__name"))
        .exclude(match__kind="lab")
        .order_by()
        .values("agent_id", "game_key", "rival")
        .distinct()
    )
    earlier_win.objects.bulk_create((earlier_win(**row) for row in beaten), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("matches", "0013_path_stages")]

    operations = [migrations.RunPython(keep_the_rivals_beaten, migrations.RunPython.noop)]
