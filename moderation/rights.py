"""A coach's data in this package. Deleting the coach's row takes their own flags with it."""

from accounts.models import Coach
from moderation.models import Flag
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    shared = ("field", "match_id", "outcome", "raised_at")
    blocks = coach.flags.exclude(source=Flag.Source.REPORT)
    # As on their page, a coach hears of a report against them only if staff acted on it.
    against = coach.flags.filter(source=Flag.Source.REPORT)
    acted_on = against.exclude(outcome__in=[Flag.Outcome.OPEN, Flag.Outcome.ALLOWED])
    return {
        "blocks": list(blocks.values(*shared, "source", "kind", "before", "marked", "after")),
        "reports": list(coach.reports.values(*shared, "complaint")),
        "staff_decisions": list(acted_on.values(*shared)),
    }


def forget(coach: Coach) -> None:
    coach.reports.update(complaint="")
