"""The operator's daily budget of tokens. It stops new work, and lets running work finish."""

from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from calls.models import DaySpend, Lane

BACKGROUND_SHARE = 0.5


class BudgetSpent(Exception):
    def __init__(self) -> None:
        super().__init__(
            "Sideline has used up today's budget for the model. Nothing was charged to you, and "
            "play starts again at midnight UTC."
        )


def spent_today() -> dict[str, int]:
    return dict(DaySpend.objects.filter(day=timezone.now().date()).values_list("lane", "tokens"))


def check_budget(lane: Lane) -> None:
    budget = settings.DAILY_TOKEN_BUDGET
    if not budget or settings.ENGINE.is_practice:
        return
    spent = spent_today()
    over_share = lane == Lane.BACKGROUND and spent.get(lane, 0) >= budget * BACKGROUND_SHARE
    if over_share or sum(spent.values()) >= budget:
        raise BudgetSpent


def spend_tokens(lane: Lane, tokens: int) -> None:
    key: dict[str, Any] = {"day": timezone.now().date(), "lane": lane}
    while not DaySpend.objects.filter(**key).update(tokens=F("tokens") + tokens):
        DaySpend.objects.get_or_create(**key)
