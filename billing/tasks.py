from datetime import timedelta

from celery import shared_task
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from billing import gateway, owners
from billing.models import Customer, Failure, UnclaimedCustomer
from billing.sync import sync_customer

READ_EVERY = timedelta(days=1)


def current_customers() -> QuerySet[Customer]:
    return Customer.objects.filter(coach__isnull=False, coach__closed_at=None)


def orphaned_customers() -> QuerySet[Customer]:
    return Customer.objects.filter(Q(coach=None) | Q(coach__closed_at__isnull=False))


@shared_task
def close_customers() -> None:
    """Delete closed accounts' customers at Stripe. A failure is tried again on the next run."""
    for customer in orphaned_customers() if gateway.is_enabled() else ():
        try:
            gateway.delete_customer(customer.stripe_id)
        except gateway.StripeFailed as error:
            Customer.objects.filter(pk=customer.pk).update(failure=error.failure)
        else:
            customer.delete()


@shared_task
def sync_due_customers() -> int:
    """Sync the customers who are due, and any that the database lacks. Return how many failed."""
    if not gateway.is_enabled():
        return 0
    is_due = (
        Q(read_at=None)
        | Q(read_at__lt=timezone.now() - READ_EVERY)
        | ~Q(failure="")
        | ~Q(was_active=F("coach__is_active"))
        # No event marks the end of their days of grace.
        | Q(status="past_due", plan__isnull=False)
    )
    # Those who are known come first: one who was deleted at Stripe makes way for a successor.
    missed = _sync_each(
        list(current_customers().filter(is_due).values_list("stripe_id", flat=True))
    )
    try:
        return missed + _sync_each(_adopt_unknown())
    except gateway.StripeFailed:
        return max(missed, 1)


def sync_all_customers() -> int:
    """Sync every customer, as after a restore. Return how many failed, and so stay due."""
    if gateway.is_enabled():
        Customer.objects.update(read_at=None)
    return sync_due_customers()


def _sync_each(stripe_ids: list[str]) -> int:
    """Sync these customers, and return how many could not be read."""
    missed = len(stripe_ids)
    for stripe_id in stripe_ids:
        try:
            sync_customer(stripe_id)
            missed -= 1
        except gateway.StripeFailed as error:
            if error.failure == Failure.UNREACHABLE:
                # Each of the others would wait as long.
                break
    return missed


def _adopt_unknown() -> list[str]:
    """Adopt customers that the database lacks, and return their ids.

    Any of this site's who pay and have no coach are recorded as unclaimed.
    """
    known = set(Customer.objects.values_list("stripe_id", flat=True))
    adopted, unclaimed = [], []
    for found in (each for each in gateway.customers() if each.id not in known):
        if owners.adopt(found):
            adopted.append(found.id)
        elif owners.is_from_this_site(found) and _is_billed(found.id):
            unclaimed.append(found.id)
            UnclaimedCustomer.objects.get_or_create(stripe_id=found.id)
    UnclaimedCustomer.objects.exclude(stripe_id__in=unclaimed).delete()
    return adopted


def _is_billed(stripe_id: str) -> bool:
    subscriptions = gateway.subscriptions_of(stripe_id)
    return any(each.status in gateway.IN_FORCE and not each.cancels_at for each in subscriptions)
