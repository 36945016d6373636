"""Exporting a coach's daily entries. Deleting an agent takes its entries with it."""

from accounts.models import Coach
from competitions.daily.models import DailyEntry
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    """Export the coach's entries. An open day's matches are sealed, and come in a later export."""
    entries = DailyEntry.objects.filter(agent__owner=coach).select_related("day").order_by("pk")
    fields = ("number", "seat__match", "seat__outcome", "seat__score")
    return {
        "daily": [
            {
                "date": entry.day.date,
                "versions": dict(entry.versions.values_list("text", "number")),
                "setups": list(entry.boards.values(*fields)),
            }
            for entry in entries
        ]
    }
