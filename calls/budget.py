"""What stops work: the operator's budgets, and the provider's quota.

Work reserves its likely cost before it starts, and `calls.meter` pays for its calls before they go.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal

from django.conf import settings
from django.db import transaction
from django.db.models import F, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from calls.costs import NOTHING, Cost
from calls.models import DaySpend, Lane, WorkSpend
from calls.outages import paused_until, quota_reason
from players.model import CallRefused

BACKGROUND_SHARE = 0.5
GUESTS = "guests"
"""House opponents of agents with no coach have a budget of tokens of their own."""
GRACE = 0.03
"""Work that has started may pass a budget by this share, rather than be thrown away."""
WAIT_FOR_RESERVATIONS = timedelta(minutes=5)


def next_midnight() -> datetime:
    """Return the moment at which the day's budgets and allowances reset."""
    return datetime.combine(timezone.now().date() + timedelta(1), time(), UTC)


class BudgetSpent(CallRefused):
    """A budget or quota stops the work. `reason` tells a coach why, and until when."""

    reason = "The site has spent today's budget for the model, which resets at midnight UTC."

    def __init__(self) -> None:
        super().__init__(f"{self.reason} Nothing was charged to you.")

    @property
    def until(self) -> datetime:
        """When it is worth asking again."""
        return next_midnight()


class TooLittleLeft(BudgetSpent):
    reason = "Too little is left of today's budget for the model, which resets at midnight UTC."


class TooExpensive(BudgetSpent):
    reason = "That would cost more than this site's daily budget for the model allows."


class BudgetHeld(BudgetSpent):
    """What is left is reserved by running work, which may not need it all."""

    reason = (
        "What is left of today's budget for the model is held for matches that are running, "
        "and some may be free in a few minutes."
    )

    @property
    def until(self) -> datetime:
        return timezone.now() + WAIT_FOR_RESERVATIONS


class ModelPaused(BudgetSpent):
    """The provider has said that the site's quota is used up."""

    def __init__(self, until: datetime) -> None:
        self.reason, self._until = quota_reason(until), until
        super().__init__()

    @property
    def until(self) -> datetime:
        return self._until


def limit_named_in(void_reason: str) -> str:
    """Return "budget" or "quota" if that is what stopped a void match, or else ""."""
    return next((limit for limit in ("budget", "quota") if limit in void_reason), "")


@dataclass(frozen=True)
class Limit:
    setting: str
    unit: Literal["tokens", "dollars"]
    amount: float
    lanes: Collection[str]
    is_share: bool = False
    """Whether it caps one lane's share, which stops only new work from crowding out Play."""

    def used(self, by_lane: Mapping[str, Cost]) -> float:
        return float(sum(getattr(by_lane.get(lane, NOTHING), self.unit) for lane in self.lanes))


def limits() -> Iterator[Limit]:
    if settings.ENGINE.is_practice:
        return
    tokens, dollars = settings.DAILY_TOKEN_BUDGET, settings.DAILY_BUDGET_USD
    if tokens:
        yield Limit("DAILY_TOKEN_BUDGET", "tokens", tokens, Lane.values)
        yield Limit(
            "DAILY_TOKEN_BUDGET", "tokens", tokens * BACKGROUND_SHARE, [Lane.BACKGROUND], True
        )
    if dollars:
        yield Limit("DAILY_BUDGET_USD", "dollars", dollars, [*Lane.values, GUESTS])
        for lane in (Lane.BACKGROUND, GUESTS):
            yield Limit("DAILY_BUDGET_USD", "dollars", dollars * BACKGROUND_SHARE, [lane], True)
    if settings.GUEST_TOKEN_BUDGET:
        yield Limit("GUEST_TOKEN_BUDGET", "tokens", settings.GUEST_TOKEN_BUDGET, [GUESTS])


def limits_on(lane: str) -> list[Limit]:
    return [limit for limit in limits() if lane in limit.lanes]


def costs_today() -> dict[str, Cost]:
    rows = DaySpend.objects.filter(day=timezone.now().date()).values_list(
        "lane", "tokens", "dollars"
    )
    return {lane: Cost(tokens, dollars) for lane, tokens, dollars in rows}


def spent_today() -> dict[str, int]:
    return {lane: cost.tokens for lane, cost in costs_today().items()}


def still_reserved() -> dict[str, Cost]:
    held = WorkSpend.objects.filter(reserved_until__gt=timezone.now()).values_list("lane")
    rows = held.annotate(
        tokens_left=Sum(Greatest(F("reserved_tokens") - F("tokens"), 0)),
        dollars_left=Sum(Greatest(F("reserved_dollars") - F("dollars"), 0.0)),
    )
    return {lane: Cost(int(tokens), dollars) for lane, tokens, dollars in rows}


def check_not_paused() -> None:
    if until := paused_until():
        raise ModelPaused(until)


def check_budget(lane: str, likely: Cost = NOTHING) -> None:
    """Raise BudgetSpent unless work of that cost could start. `lane` may also be GUESTS."""
    check_not_paused()
    RemainingBudget(lane).check(likely)


class RemainingBudget:
    """What one lane has left of the budgets, as it stood when this was made."""

    def __init__(self, lane: str) -> None:
        self._limits = limits_on(lane)
        self._spent = costs_today() if self._limits else {}
        self._reserved = still_reserved() if self._limits else {}

    def check(self, likely: Cost) -> None:
        """Raise BudgetSpent unless work of that cost fits."""
        own, spent = self._limits, self._spent
        left = [(each, each.amount - each.used(spent) - getattr(likely, each.unit)) for each in own]
        if any(each.used(spent) >= each.amount for each in own if not each.is_share):
            raise BudgetSpent
        if any(getattr(likely, each.unit) >= each.amount for each in own):
            raise TooExpensive
        if any(room <= 0 for _, room in left):
            raise TooLittleLeft
        if any(room <= each.used(self._reserved) for each, room in left):
            raise BudgetHeld


@transaction.atomic
def reserve(lane: str, likely: Cost, lasts: timedelta, **about: Any) -> WorkSpend:
    """Reserve the likely cost of some work. Raises BudgetSpent.

    The reservation expires after `lasts`, in case the work dies without releasing it.
    """
    if limits_on(lane):
        lock_today()
        RemainingBudget(lane).check(likely)
    return WorkSpend.objects.create(
        model=settings.ENGINE.model_name,
        lane=lane,
        reserved_tokens=likely.tokens,
        reserved_dollars=likely.dollars,
        reserved_until=timezone.now() + lasts,
        **about,
    )


def lock_today() -> None:
    """Lock the day's spending, so that two transactions cannot both take a budget's last."""
    add_spend(Lane.PLAY, NOTHING)


def add_spend(lane: str, cost: Cost, day: date | None = None) -> None:
    key: dict[str, Any] = {"day": day or timezone.now().date(), "lane": lane}
    more = {"tokens": F("tokens") + cost.tokens, "dollars": F("dollars") + cost.dollars}
    while not DaySpend.objects.filter(**key).update(**more):
        DaySpend.objects.get_or_create(**key)
