"""Exporting and erasing a coach's flags. Deleting the coach's row takes their own with it."""

from collections.abc import Callable
from dataclasses import asdict

from django.db.models import QuerySet

from accounts.models import Coach
from moderation.excerpts import Excerpt
from moderation.models import Flag
from referee.shapes import JsonObject


def export(
    coach: Coach, flags: QuerySet[Flag], excerpt_of: Callable[[Flag], Excerpt]
) -> JsonObject:
    """Export those flags. They and `excerpt_of` depend on matches, a layer above."""
    shared = ("field", "match_id", "outcome", "raised_at")
    blocks = flags.exclude(source=Flag.Source.REPORT)
    # As on their page, a coach hears of a report against them only if staff acted on it.
    against = flags.filter(source=Flag.Source.REPORT)
    acted_on = against.exclude(outcome__in=[Flag.Outcome.OPEN, Flag.Outcome.ALLOWED])
    return {
        "blocks": [
            {name: getattr(flag, name) for name in (*shared, "source", "kind")}
            | asdict(excerpt_of(flag))
            for flag in blocks
        ],
        "reports": list(coach.reports.values(*shared, "complaint")),
        "staff_decisions": list(acted_on.values(*shared)),
    }


def forget(coach: Coach) -> None:
    coach.reports.update(complaint="")
