"""Every request to Stripe. The SDK is imported only when it is used, since it is slow to load."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import takewhile
from typing import TYPE_CHECKING

from django.conf import settings

from billing.models import Failure, Reversal

if TYPE_CHECKING:
    import stripe

logger = logging.getLogger(__name__)

SECONDS_TO_WAIT = 10
PLAN_ID, STOPPED = "sideline_plan", "sideline_stopped"
IN_FORCE = ("active", "trialing", "past_due")
# A checkout may take the first payment just before it makes the subscription.
SECONDS_PAID_EARLY = 600
# An inquiry takes no money, and a dispute that is won gives it back.
HARMLESS_DISPUTES = ("warning_needs_response", "warning_under_review", "warning_closed", "won")


class StripeFailed(Exception):
    """A request to Stripe failed. The message is for the coach, and `failure` is for staff."""

    def __init__(
        self,
        failure: Failure,
        message: str = "Stripe did not answer as it should, and nothing was charged.",
    ) -> None:
        super().__init__(message)
        self.failure = failure


class NoSuchCustomer(StripeFailed):
    """Stripe has never known the customer, so the key is for another mode or account."""

    def __init__(self) -> None:
        super().__init__(Failure.MISSING, "Stripe has no record of you, and nothing was charged.")


class BadSignature(Exception):
    pass


@dataclass(frozen=True)
class StripeCustomer:
    id: str
    metadata: Mapping[str, str]


@dataclass(frozen=True)
class Subscription:
    id: str
    status: str
    price: str
    plan_id: str
    """The plan that was bought, in case staff gave it another price during the checkout."""
    period_ends_at: datetime
    cancels_at: datetime | None
    is_stopped_by_us: bool
    reversal: Reversal | None
    """Why the period is not paid for after all, which Stripe's status does not show."""
    unpaid_since: datetime | None


def is_enabled() -> bool:
    return bool(settings.STRIPE_SECRET_KEY)


@contextmanager
def _stripe() -> Iterator["stripe.StripeClient"]:
    import stripe

    stripe.enable_telemetry = False
    try:
        yield stripe.StripeClient(
            settings.STRIPE_SECRET_KEY,
            base_addresses={"api": settings.STRIPE_API_BASE} if settings.STRIPE_API_BASE else {},
            http_client=stripe.RequestsClient(timeout=SECONDS_TO_WAIT),
            max_network_retries=1,
        )
    except stripe.StripeError as error:
        # Not its message, which may quote an address or a key.
        logger.error("Stripe failed: %s, %s", type(error).__name__, error.code)
        failures: dict[type[Exception], Failure] = {
            stripe.APIConnectionError: Failure.UNREACHABLE,
            stripe.AuthenticationError: Failure.KEY,
            stripe.PermissionError: Failure.KEY,
        }
        raise StripeFailed(failures.get(type(error), Failure.ERROR)) from None


@contextmanager
def _customer_needed() -> Iterator[None]:
    from stripe import InvalidRequestError

    try:
        yield
    except InvalidRequestError as error:
        if error.code == "resource_missing":
            raise NoSuchCustomer from None
        raise


def add_customer(email: str, metadata: dict[str, str]) -> str:
    with _stripe() as client:
        return client.v1.customers.create({"email": email, "metadata": metadata}).id


def set_metadata(customer: str, metadata: dict[str, str]) -> None:
    with _stripe() as client:
        client.v1.customers.update(customer, {"metadata": metadata})


def get_customer(customer: str) -> StripeCustomer | None:
    """Return the customer, or None if they were deleted at Stripe. Raises NoSuchCustomer."""
    with _stripe() as client, _customer_needed():
        found = client.v1.customers.retrieve(customer).to_dict()
    return None if found.get("deleted") else StripeCustomer(customer, found["metadata"])


def customers(email: str = "") -> Iterator[StripeCustomer]:
    """Yield customers, newest first. Stripe's search lags, and some accounts lack it."""
    with _stripe() as client:
        page = client.v1.customers.list({"email": email} if email else {"limit": 100})
        for each in page.auto_paging_iter():
            yield StripeCustomer(each.id, each.to_dict()["metadata"])


def delete_customer(customer: str) -> None:
    """Delete the customer, which cancels their subscriptions at once. Raises NoSuchCustomer."""
    if get_customer(customer):
        with suppress(NoSuchCustomer), _stripe() as client, _customer_needed():
            client.v1.customers.delete(customer)


def checkout_url(customer: str, price: str, plan_id: int, success: str, cancel: str) -> str:
    with _stripe() as client:
        session = client.v1.checkout.sessions.create(
            {
                "mode": "subscription",
                "customer": customer,
                "line_items": [{"price": price, "quantity": 1}],
                "subscription_data": {"metadata": {PLAN_ID: str(plan_id)}},
                "success_url": success,
                "cancel_url": cancel,
            }
        )
    assert session.url
    return session.url


def close_checkouts(customer: str, *, keep_newest: bool) -> None:
    from stripe import InvalidRequestError

    with _stripe() as client:
        sessions = client.v1.checkout.sessions
        still_open = sessions.list({"customer": customer, "status": "open", "limit": 100}).data
        for session in still_open[keep_newest:]:
            # Another tab may just have closed it, or paid.
            with suppress(InvalidRequestError):
                sessions.expire(session.id)


def portal_url(customer: str, back: str) -> str:
    with _stripe() as client:
        return client.v1.billing_portal.sessions.create(
            {"customer": customer, "return_url": back}
        ).url


def set_stopped(subscription: str, is_stopped: bool) -> None:
    """End a subscription with its period, or undo that. Metadata marks the stop as ours."""
    with _stripe() as client:
        client.v1.subscriptions.update(
            subscription,
            {"cancel_at_period_end": is_stopped, "metadata": {STOPPED: "1" if is_stopped else ""}},
        )


def cancel(subscription: str) -> None:
    with _stripe() as client:
        client.v1.subscriptions.cancel(subscription)


def subscriptions_of(customer: str) -> list[Subscription]:
    """Return the customer's subscriptions that are not cancelled, newest first."""
    with _stripe() as client:
        found = client.v1.subscriptions.list({"customer": customer, "limit": 100})
        return [_read(client, customer, each) for each in found]


def _read(
    client: "stripe.StripeClient", customer: str, subscription: "stripe.Subscription"
) -> Subscription:
    item, metadata = subscription["items"].data[0], subscription.metadata.to_dict()
    invoices, reversal = [], None
    if subscription.status in IN_FORCE:
        listed = client.v1.invoices.list({"subscription": subscription.id, "limit": 100})
        invoices = [each for each in listed if each.status != "draft"]
        reversal = _reversal(client, customer, item.current_period_start, invoices)
    unpaid = list(takewhile(lambda each: each.status in ("open", "uncollectible"), invoices))
    # Stripe says that it ends with the period in either of two ways.
    cancels_at = subscription.cancel_at or (
        subscription.cancel_at_period_end and item.current_period_end
    )
    return Subscription(
        subscription.id,
        subscription.status,
        item.price.id,
        metadata.get(PLAN_ID, ""),
        datetime.fromtimestamp(item.current_period_end, UTC),
        datetime.fromtimestamp(cancels_at, UTC) if cancels_at else None,
        STOPPED in metadata,
        reversal,
        datetime.fromtimestamp(unpaid[-1].created, UTC) if unpaid else None,
    )


def _reversal(
    client: "stripe.StripeClient",
    customer: str,
    period_start: int,
    invoices: "list[stripe.Invoice]",
) -> Reversal | None:
    charges = client.v1.charges.list({"customer": customer, "limit": 100}).data
    # A dispute often comes a period or two after its charge.
    for charge in (each for each in charges if each.disputed):
        for dispute in client.v1.disputes.list({"charge": charge.id}):
            if dispute.created >= period_start and dispute.status not in HARMLESS_DISPUTES:
                return Reversal.DISPUTED
    tried = [each for each in charges if each.created >= period_start - SECONDS_PAID_EARLY]
    if any(each.status != "failed" and not each.refunded for each in tried):
        return None
    if any(each.refunded for each in tried):
        return Reversal.REFUNDED
    is_given_up = invoices and invoices[0].status in ("void", "uncollectible")
    # A renewal that is voided before any charge is tried is a gift.
    return Reversal.FAILED if is_given_up and (tried or len(invoices) == 1) else None


def customer_in_event(payload: bytes, signature: str) -> str:
    """Return the id of the customer that a webhook's event is about, or "".

    Raises BadSignature or StripeFailed.
    """
    from stripe import SignatureVerificationError, Webhook

    try:
        event = Webhook.construct_event(payload, signature, settings.STRIPE_WEBHOOK_SECRET)
    except (SignatureVerificationError, ValueError, TypeError):
        raise BadSignature from None
    about = event.data.object.to_dict()
    if about.get("object") == "dispute":
        with _stripe() as client:
            about = client.v1.charges.retrieve(about["charge"]).to_dict()
    return str(about.get("id" if about.get("object") == "customer" else "customer") or "")
