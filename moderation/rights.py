"""A coach's data in this package. Deleting the coach's row takes their own flags with it."""

from accounts.models import Coach
from moderation.models import Flag
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    shared = ("field", "match_id", "outcome", "raised_at")
    blocks = coach.flags.exclude(source=Flag.Source.REPORT)
    return {
        "blocks": list(blocks.values(*shared, "source", "kind", "before", "marked", "after")),
        "reports": list(coach.reports.values(*shared, "complaint")),
    }


def forget(coach: Coach) -> None:
    coach.reports.update(complaint="")
