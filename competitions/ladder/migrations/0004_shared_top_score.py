from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import migrations


def count_those_behind_as_losers(apps: Any, schema_editor: object) -> None:
    """No rating moves: these seasons went by the order of the scores."""
    seats = apps.get_model("matches", "Seat").objects
    corrected: Counter[tuple[int, str]] = Counter()
    drawn = apps.get_model("ladder", "RatedMatch").objects.filter(
        season__game_key__in=["murder", "trust"],
        match__in=seats.filter(outcome="draw").values("match"),
    )
    for rated in drawn.iterator():
        movers = seats.filter(match=rated.match_id, moved=True).order_by("number")
        for showing, outcome in _with_outcomes(rated.showings, movers):
            if showing["outcome"] != outcome:
                showing["outcome"] = outcome
                corrected[rated.season_id, f"player:{showing['player']}"] += 1
        rated.save(update_fields=["showings"])
    for (season_id, key), matches in corrected.items():
        rating = apps.get_model("ladder", "Rating").objects.get(season=season_id, key=key)
        rating.record["draws"] -= matches
        rating.record["losses"] += matches
        rating.save(update_fields=["record"])


def _with_outcomes(showings: list[Any], seats: Iterable[Any]) -> Iterator[tuple[Any, str]]:
    """Both are in seat order. A deleted agent's seat names nobody, and may have no showing."""
    remaining = iter(seats)
    for showing in showings:
        for seat in remaining:
            if seat.agent_id in (showing["player"], None) and seat.score == showing["score"]:
                yield showing, seat.outcome
                break


class Migration(migrations.Migration):
    dependencies = [("ladder", "0003_outside_agents"), ("matches", "0010_shared_top_score")]

    operations = [migrations.RunPython(count_those_behind_as_losers, migrations.RunPython.noop)]
