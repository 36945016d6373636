"""A coach's place on the ladders. Deleting the coach's row takes all of it, or unlinks it."""

from accounts.models import Coach
from ladder.models import Entry, Rating
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    ratings = Rating.objects.filter(agent__owner=coach).select_related("agent", "season")
    entries = Entry.objects.filter(agent__owner=coach)
    return {
        "time_zone": coach.time_zone,
        "wants_recaps": coach.wants_recaps,
        "entries": list(entries.values("agent__name", "takes_all_comers", "autoplay", "games")),
        "ratings": [
            {
                "agent": str(each.agent),
                "season": str(each.season),
                "rating": each.value,
                **each.record,
            }
            for each in ratings
        ],
        "points": list(coach.ledger.values("amount", "reason", "written_at")),
    }
