"""Plans that coaches ask for, and staff give."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.locks import Closed, lock_coach
from accounts.models import Coach, Plan
from billing.models import Customer, PlanRequest

ALLOWANCES = (
    "agents",
    "matches_a_day",
    "matches_a_night",
    "lab_calls_a_day",
    "tournament_calls_a_day",
)


class PaysForMore(Exception):
    """The coach pays for a plan that allows more. The message is for staff."""


@transaction.atomic
def ask_for(coach: Coach, plan: Plan) -> None:
    lock_coach(coach.pk)
    fresh = {"plan": plan, "asked_at": timezone.now(), "is_declined": False}
    PlanRequest.objects.update_or_create(coach=coach, defaults=fresh)


def is_smaller(plan: Plan, other: Plan) -> bool:
    """Whether the plan gives less than the other in any one allowance."""
    return any(getattr(plan, name) < getattr(other, name) for name in ALLOWANCES)


def check_can_give(plan: Plan, coach_id: int) -> None:
    """Raise PaysForMore if the plan is smaller than one that the coach pays for."""
    paid = Plan.objects.filter(
        pk__in=Customer.objects.filter(coach=coach_id).values("plan")
    ).first()
    if paid and is_smaller(plan, paid):
        raise PaysForMore(
            f"They pay for {paid}, and {plan} allows less. Their subscription must end first."
        )


@transaction.atomic
def give(plan: Plan, coach_id: int) -> None:
    """Move the coach to the plan, and close their request for it. Raises PaysForMore."""
    with suppress(Closed):
        lock_coach(coach_id)
        check_can_give(plan, coach_id)
        Coach.objects.filter(pk=coach_id).update(plan=plan)
        PlanRequest.objects.filter(coach=coach_id, plan=plan).delete()
