"""Daily allowances, charged by a conditional UPDATE so that clicks cannot race past them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Allowance, Coach

GIVEN_BACK_A_DAY = 3


class AllowanceSpent(Exception):
    """The message is for the coach."""


@dataclass(frozen=True)
class Balance:
    limit: int
    left: int
    resets_at: datetime


def holder_of(coach: Coach) -> str:
    return salted_hmac("allowance", coach.email, algorithm="sha256").hexdigest()


def today() -> date:
    return timezone.now().date()


def spend(holder: str, kind: str, *, limit: int, day: date | None = None) -> Allowance | None:
    """The row that was charged, or None if the limit has been reached."""
    row, _ = Allowance.objects.get_or_create(holder=holder, day=day or today(), kind=kind)
    charged = Allowance.objects.filter(pk=row.pk, spent__lt=limit).update(spent=F("spent") + 1)
    return row if charged else None


def charge_match(coach: Coach) -> Allowance:
    limit = coach.plan.matches_a_day
    if charge := spend(holder_of(coach), Allowance.Kind.MATCHES, limit=limit):
        return charge
    raise AllowanceSpent(
        f"You have played all {limit} of today's matches. Your allowance resets at midnight UTC."
    )


def refund(charge: Allowance) -> None:
    Allowance.objects.filter(pk=charge.pk, spent__gt=0).update(spent=F("spent") - 1)


def give_back(charge: Allowance) -> bool:
    """A refund that is granted only a few times a day."""
    if spend(charge.holder, Allowance.Kind.GIVEN_BACK, limit=GIVEN_BACK_A_DAY, day=charge.day):
        refund(charge)
        return True
    return False


def matches_left(coach: Coach) -> Balance:
    day, limit = today(), coach.plan.matches_a_day
    rows = Allowance.objects.filter(holder=holder_of(coach), day=day, kind=Allowance.Kind.MATCHES)
    spent = sum(rows.values_list("spent", flat=True))
    return Balance(limit, max(0, limit - spent), datetime.combine(day + timedelta(1), time(), UTC))
