"""What is wrong between the site and Stripe, for `doctor` and for the mail to staff."""

from datetime import timedelta

from django.db.models import Count
from django.utils import timezone

from billing import gateway
from billing.models import Customer, Failure, UnclaimedCustomer
from billing.tasks import READ_EVERY, current_customers
from referee.phrases import counted, listed

STALE_AFTER = READ_EVERY + timedelta(hours=3)


def billing_faults() -> dict[str, str]:
    """Return a sentence for staff about each kind of billing fault that there is."""
    if not gateway.is_enabled():
        is_paid = Customer.objects.exclude(plan=None).exists()
        return {"off": "Some coaches pay, and STRIPE_SECRET_KEY is not set."} if is_paid else {}
    failing = Customer.objects.exclude(failure="").values_list("failure").annotate(Count("pk"))
    faults = {
        failure: f"The last request failed for {counted(number, 'customer')}. "
        f"{Failure(failure).label}. The admin lists them under Customers."
        for failure, number in failing
    }
    if stale := current_customers().filter(read_at__lt=timezone.now() - STALE_AFTER).count():
        faults["stale"] = f"The daily reading of Stripe is late for {counted(stale, 'customer')}."
    if unclaimed := list(UnclaimedCustomer.objects.values_list("stripe_id", flat=True)):
        faults["unclaimed"] = (
            f"Stripe still bills {listed(unclaimed)}, with no account here to match. "
            "Ask them to sign up again with the same address, or cancel in Stripe."
        )
    return faults
