"""Buying a plan."""

from django.db import transaction

from accounts.locks import Closed
from accounts.models import Coach, Plan
from billing import gateway, owners
from billing.models import Customer
from billing.sync import sync_customer

NEVER_PAID = ("incomplete", "incomplete_expired")


def url_to_buy(coach: Coach, plan: Plan, back: str) -> str:
    """Return the URL of a checkout, or of the portal for a subscriber. Raises StripeFailed."""
    try:
        sync_customer(_customer_for(coach).stripe_id)
    except gateway.NoSuchCustomer:
        # A subscriber's row stays, in case it is only the site's key that is wrong.
        if not Customer.objects.filter(coach=coach, plan=None, status="").delete()[0]:
            raise
    customer = _customer_for(coach)
    if customer.status not in ("", *NEVER_PAID) and not customer.reversal:
        return portal_url(customer, back)
    url = gateway.checkout_url(customer.stripe_id, plan.stripe_price, plan.pk, f"{back}?paid", back)
    # After making ours, so that of several tabs at once the last sees every checkout.
    gateway.close_checkouts(customer.stripe_id, keep_newest=True)
    for each in gateway.subscriptions_of(customer.stripe_id):
        if each.reversal:
            gateway.cancel(each.id)
        elif each.status not in NEVER_PAID:
            # Another tab has paid meanwhile.
            gateway.close_checkouts(customer.stripe_id, keep_newest=False)
            return portal_url(customer, back)
    return url


def portal_url(customer: Customer, back: str) -> str:
    return gateway.portal_url(customer.stripe_id, f"{back}?managed")


def _customer_for(coach: Coach) -> Customer:
    own = Customer.objects.filter(coach=coach)
    if not own.exists():
        # A restore may have lost their row, and a second customer could be billed beside the first.
        for found in gateway.customers(coach.email):
            owners.adopt(found)
    if customer := own.first():
        return customer
    stripe_id = gateway.add_customer(coach.email, owners.metadata_for(coach))
    with transaction.atomic():
        is_open = (
            Coach.objects.select_for_update(no_key=True).filter(pk=coach.pk, closed_at=None).first()
        )
        earlier = own.first()
        # A row with no coach is later deleted at Stripe, which clears up after a double click.
        made, _ = Customer.objects.get_or_create(
            stripe_id=stripe_id, defaults={"coach": None if earlier else is_open}
        )
    if not is_open:
        raise Closed
    return earlier or made
