"""Daily allowances, charged by a conditional UPDATE so that clicks cannot race past them."""

import re
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Allowance, Coach
from accounts.plans import default_plan
from calls.budget import next_midnight
from referee.game import Format
from referee.phrases import counted

GIVEN_BACK_A_DAY = 3


class AllowanceSpent(Exception):
    """An allowance has too little left. The message is for the coach."""

    @property
    def reason(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Charge:
    row: Allowance
    amount: int


@dataclass(frozen=True)
class Balance:
    limit: int
    left: int
    resets_at: datetime


def holder_of(coach: Coach) -> str:
    """Return the key of the coach's allowances. Tags of one mailbox (z+1@, z+2@) share it."""
    mailbox = re.sub(r"(?<=.)\+.*@", "@", coach.email)
    return salted_hmac("allowance", mailbox, algorithm="sha256").hexdigest()


def holder_of_guest(agent_id: int) -> str:
    return f"guest:{agent_id}"


def today() -> date:
    return timezone.now().date()


def spend(
    holder: str, kind: str, *, limit: int, amount: int = 1, day: date | None = None
) -> Charge | None:
    """Take an amount from a day's allowance. Return None if that would pass the limit."""
    row, _ = Allowance.objects.get_or_create(holder=holder, day=day or today(), kind=kind)
    with_room = Allowance.objects.filter(pk=row.pk, spent__lte=limit - amount)
    return Charge(row, amount) if with_room.update(spent=F("spent") + amount) else None


def charge_match(coach: Coach, cost: int = 1) -> Charge:
    limit = coach.plan.matches_a_day
    if charge := spend(holder_of(coach), Allowance.Kind.MATCHES, limit=limit, amount=cost):
        return charge
    raise AllowanceSpent(too_few_matches(matches_left(coach), cost))


def too_few_matches(matches: Balance, cost: int) -> str:
    if cost > matches.limit > 0:
        return f"That game counts as {cost} matches, and your plan allows {matches.limit} a day."
    if matches.left:
        short = f"That game counts as {cost} matches, and you have {matches.left} left today."
    else:
        short = f"You have used today's {counted(matches.limit, 'match', 'matches')}."
    return f"{short} Your allowance resets at midnight UTC."


def charge_guest(agent_id: int, game_format: Format) -> Charge:
    """Charge a match to an agent with no coach, which has the default plan's allowance."""
    plan = default_plan()
    limit, cost = plan.matches_a_day, plan.cost_of(game_format)
    if charge := spend(holder_of_guest(agent_id), Allowance.Kind.MATCHES, limit=limit, amount=cost):
        return charge
    raise AllowanceSpent(f"That would pass today's {limit} matches. They reset at midnight UTC.")


def settle(charge: Charge, actual: int) -> None:
    """Correct an estimated charge to the actual amount."""
    corrected = Greatest(F("spent") + (actual - charge.amount), 0)
    Allowance.objects.filter(pk=charge.row.pk).update(spent=corrected)


def refund(charge: Charge) -> None:
    settle(charge, 0)


def give_back(charge: Charge) -> bool:
    """Refund a charge and return True, unless the day's few such refunds are used up."""
    row = charge.row
    if spend(row.holder, Allowance.Kind.GIVEN_BACK, limit=GIVEN_BACK_A_DAY, day=row.day):
        refund(charge)
        return True
    return False


def balance(coach: Coach, kind: str, limit: int) -> Balance:
    rows = Allowance.objects.filter(holder=holder_of(coach), day=today(), kind=kind)
    spent = sum(rows.values_list("spent", flat=True))
    return Balance(limit, max(0, limit - spent), next_midnight())


def matches_left(coach: Coach) -> Balance:
    return balance(coach, Allowance.Kind.MATCHES, coach.plan.matches_a_day)


def lab_calls_left(coach: Coach) -> Balance:
    return balance(coach, Allowance.Kind.LAB, coach.plan.lab_calls_a_day)


def tournament_calls_left(coach: Coach) -> Balance:
    return balance(coach, Allowance.Kind.TOURNAMENT, coach.plan.tournament_calls_a_day)
