"""Exporting a coach's ladder data. Deleting the coach's row takes all of it, or unlinks it."""

from accounts.models import Coach
from competitions.ladder.models import LadderEntry, Rating, RatingChange, display_rating
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    ratings = Rating.objects.filter(agent__owner=coach).select_related("agent", "season")
    entries = LadderEntry.objects.filter(agent__owner=coach)
    changes = RatingChange.objects.filter(agent__owner=coach).select_related("rated")
    return {
        "time_zone": coach.time_zone,
        "wants_recaps": coach.wants_recaps,
        "entries": list(
            entries.values("agent__name", "takes_all_comers", "autoplay", "is_paused", "games")
        ),
        "ratings": [
            {
                "agent": str(each.agent),
                "season": str(each.season),
                "rating": each.value,
                **each.record,
            }
            for each in ratings
        ],
        "rating_changes": [
            {
                "match": each.rated.match_id,
                "before": display_rating(each.before),
                "after": display_rating(each.after),
            }
            for each in changes.order_by("rated")
        ],
        "recaps": list(coach.recaps.values("night__day", "sent_at")),
        "stakes": list(coach.stakes.order_by("pk").values("match", "outcome", "amount")),
        "points": list(coach.ledger.values("amount", "reason", "written_at")),
    }
