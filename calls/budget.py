"""What stops new work for the day: the operator's budget of tokens, and the provider's quota."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from calls.models import DaySpend, Lane
from calls.outages import paused_until, quota_reason

BACKGROUND_SHARE = 0.5
GUESTS = "guests"
"""House opponents of agents with no coach have a budget of their own."""


class BudgetSpent(Exception):
    """The message is for the coach."""

    def __init__(
        self,
        message: str = "Sideline has used up today's budget for the model. Nothing was charged to "
        "you, and play starts again at midnight UTC.",
    ) -> None:
        super().__init__(message)


class ModelPaused(BudgetSpent):
    """The provider has said that the day's quota is used up."""

    def __init__(self, until: datetime) -> None:
        super().__init__(f"{quota_reason(until)} Nothing was charged.")
        self.until = until


def spent_today() -> dict[str, int]:
    return dict(DaySpend.objects.filter(day=timezone.now().date()).values_list("lane", "tokens"))


def check_not_paused() -> None:
    if until := paused_until():
        raise ModelPaused(until)


def check_budget(purse: str) -> None:
    """`purse` is a lane, or GUESTS."""
    check_not_paused()
    budget = settings.GUEST_TOKEN_BUDGET if purse == GUESTS else settings.DAILY_TOKEN_BUDGET
    if not budget or settings.ENGINE.is_practice:
        return
    spent = spent_today()
    sharing = [GUESTS] if purse == GUESTS else Lane.values
    over_share = purse == Lane.BACKGROUND and spent.get(purse, 0) >= budget * BACKGROUND_SHARE
    if over_share or sum(spent.get(each, 0) for each in sharing) >= budget:
        raise BudgetSpent


def spend_tokens(purse: str, tokens: int) -> None:
    key: dict[str, Any] = {"day": timezone.now().date(), "lane": purse}
    while not DaySpend.objects.filter(**key).update(tokens=F("tokens") + tokens):
        DaySpend.objects.get_or_create(**key)
