"""Making a coach's plan agree with Stripe."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.locks import Closed, lock_coach
from accounts.models import Coach, Plan
from accounts.plans import default_plan
from billing import gateway, owners
from billing.gateway import StripeCustomer, Subscription
from billing.models import Customer, Failure, PlanRequest
from billing.plan_requests import is_smaller

logger = logging.getLogger(__name__)


def sync_customer(stripe_id: str) -> None:
    """Read the customer from Stripe and update their plan. Safe to call twice, or for any id.

    Raises StripeFailed. A reading that fails changes no plan, and its cause is kept for staff.
    """
    known = Customer.objects.filter(stripe_id=stripe_id)
    if not known.exists():
        with suppress(gateway.NoSuchCustomer):
            if found := gateway.get_customer(stripe_id):
                owners.adopt(found)
    with transaction.atomic():
        if not ((customer := known.select_for_update(no_key=True).first()) and customer.coach_id):
            return
        known.update(readings_begun=(reading := customer.readings_begun + 1))
    try:
        found = gateway.get_customer(stripe_id)
        subscriptions = gateway.subscriptions_of(stripe_id) if found else []
        with transaction.atomic():
            coach = lock_coach(customer.coach_id)
            # Of two readings at once, the one that began later has seen all that the other has.
            current = (
                known.select_for_update(no_key=True).filter(reading_stored__lt=reading).first()
            )
            if not current:
                return
            current.reading_stored, current.read_at = reading, timezone.now()
            current.failure, current.was_active = "", coach.is_active
            _store(current, coach, subscriptions)
            if not found:
                current.delete()
        if found:
            _update_stripe(found, coach, subscriptions)
    except Closed:
        return
    except gateway.StripeFailed as error:
        known.filter(reading_stored__lte=reading).update(failure=error.failure)
        raise


@transaction.atomic
def forget_missing(customer: Customer) -> bool:
    """Delete a customer that Stripe does not know, and end their plan. Return whether it did."""
    coach = None
    if customer.coach_id:
        with suppress(Closed):
            coach = lock_coach(customer.coach_id)
    if not (missing := Customer.objects.filter(pk=customer.pk, failure=Failure.MISSING).first()):
        return False
    if coach:
        _store(missing, coach, [])
    missing.delete()
    return True


def _update_stripe(found: StripeCustomer, coach: Coach, subscriptions: list[Subscription]) -> None:
    """Stop or resume renewals, so that nobody pays for an unusable plan, and update metadata."""
    for each in subscriptions:
        if each.status not in (*gateway.IN_FORCE, "unpaid"):
            continue
        must_stop = bool(each.reversal) or not coach.is_active
        renews = not each.cancels_at or each.cancels_at > each.period_ends_at
        if renews if must_stop else each.is_stopped_by_us:
            gateway.set_stopped(each.id, must_stop)
            shown = Customer.objects.filter(stripe_id=found.id, period_ends_at=each.period_ends_at)
            shown.update(cancels_at=each.period_ends_at if must_stop else None)
    metadata = owners.metadata_for(coach)
    if not metadata.items() <= found.metadata.items():
        gateway.set_metadata(found.id, metadata)


def _gives_the_plan(subscription: Subscription) -> bool:
    if subscription.reversal:
        return False
    if subscription.status == "past_due" and subscription.unpaid_since:
        return timezone.now() - subscription.unpaid_since < timedelta(days=Customer.DAYS_OF_GRACE)
    return subscription.status in gateway.IN_FORCE


def _store(customer: Customer, coach: Coach, subscriptions: Sequence[Subscription]) -> None:
    paid = next((each for each in subscriptions if _gives_the_plan(each)), None)
    shown, plan = (
        paid or next(iter(subscriptions), None),
        _plan_of(paid, customer) if paid else None,
    )
    # A larger plan that staff gave is left alone, until the coach changes theirs at Stripe.
    if plan and (plan != customer.plan or is_smaller(coach.plan, plan)):
        customer.plan_before = coach.plan if coach.plan != customer.plan else customer.plan_before
        coach.plan = plan
        PlanRequest.objects.filter(coach=coach).delete()
    elif not plan and coach.plan == customer.plan:
        coach.plan = customer.plan_before or default_plan()
    coach.save(update_fields=["plan"])
    customer.plan, customer.status = plan, shown.status if shown else ""
    customer.reversal = (shown and shown.reversal) or ""
    customer.price = paid.price if paid else ""
    customer.period_ends_at = shown.period_ends_at if shown else None
    customer.cancels_at = shown.cancels_at if shown else None
    customer.save()


def _plan_of(subscription: Subscription, customer: Customer) -> Plan | None:
    if customer.plan and subscription.price == customer.price:
        return customer.plan
    plan = Plan.objects.filter(stripe_price=subscription.price).first()
    if not (plan or customer.plan) and subscription.plan_id.isdecimal():
        plan = Plan.objects.filter(pk=subscription.plan_id).first()
    if not plan:
        logger.error("A subscription is at a price that no plan has: %s", subscription.price)
    return plan or customer.plan
