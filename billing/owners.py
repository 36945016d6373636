"""Which coach a customer at Stripe belongs to, by the metadata that Sideline gives them."""

from django.db import transaction

from accounts.links import site_url
from accounts.locks import Closed, lock_coach
from accounts.models import Coach
from billing.gateway import StripeCustomer
from billing.models import Customer, UnclaimedCustomer

SITE, COACH, JOINED, EMAIL = "sideline_site", "sideline_coach", "sideline_joined", "sideline_email"


def metadata_for(coach: Coach) -> dict[str, str]:
    """Return the metadata that identifies the coach at Stripe.

    It holds the email, because a payer can change the one that Stripe sends receipts to.
    """
    joined = f"{coach.joined_at.timestamp():.6f}"
    return {SITE: site_url(), COACH: str(coach.pk), JOINED: joined, EMAIL: coach.email}


def is_from_this_site(found: StripeCustomer) -> bool:
    return found.metadata.get(SITE) == site_url()


def owner_of(found: StripeCustomer) -> Coach | None:
    """Return the customer's coach: the same account, or one made again after a restore.

    An id alone proves nothing: a restore frees ids, and another site has the same ones.
    """
    coaches, coach_id = Coach.objects.filter(closed_at=None), found.metadata.get(COACH, "")
    coach = coaches.filter(pk=coach_id).first() if coach_id.isdecimal() else None
    if coach and metadata_for(coach)[JOINED] == found.metadata.get(JOINED):
        return coach
    if is_from_this_site(found):
        return coaches.filter(email=found.metadata.get(EMAIL, "")).first()
    return None


@transaction.atomic
def adopt(found: StripeCustomer) -> bool:
    """Store a customer that the database lacks. Return whether it is now its coach's."""
    if not (coach := owner_of(found)):
        return False
    try:
        lock_coach(coach.pk)
    except Closed:
        return False
    if not Customer.objects.filter(coach=coach).exists():
        Customer.objects.get_or_create(stripe_id=found.id, defaults={"coach": coach})
        UnclaimedCustomer.objects.filter(stripe_id=found.id).delete()
    return Customer.objects.filter(coach=coach, stripe_id=found.id).exists()
