"""Exporting and unlinking what a coach's work has cost the site."""

from collections.abc import Collection

from django.db.models import Sum

from calls.models import WorkSpend
from referee.shapes import JsonObject


def export(coach_id: int, but_for_matches: Collection[int]) -> JsonObject:
    own = WorkSpend.objects.filter(coach_id=coach_id).exclude(match_id__in=but_for_matches)
    days = own.values("day", "model").order_by("day", "model")
    return {"model_use": list(days.annotate(tokens=Sum("tokens"), dollars=Sum("dollars")))}


def forget(coach_id: int) -> None:
    WorkSpend.objects.filter(coach_id=coach_id).update(coach_id=None)
