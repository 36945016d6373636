from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import Plan


class Failure(models.TextChoices):
    """Why the last request to Stripe about a customer failed."""

    MISSING = "missing", "Stripe does not know them, so the key may be for another mode or account"
    KEY = "key", "Stripe refuses the key, or the key lacks a permission"
    UNREACHABLE = "unreachable", "Stripe could not be reached"
    ERROR = "error", "Stripe answered with an error"


class Reversal(models.TextChoices):
    FAILED = "failed", "did not go through"
    REFUNDED = "refunded", "was refunded"
    DISPUTED = "disputed", "was disputed"


class Customer(models.Model):
    """A coach as Stripe knows them. It outlives the coach until Stripe has forgotten them too."""

    DAYS_OF_GRACE = 14
    """How long the plan outlasts a renewal that is not paid."""

    coach = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="customer"
    )
    stripe_id = models.CharField(max_length=255, unique=True)
    plan = models.ForeignKey(
        Plan, models.PROTECT, null=True, related_name="+", help_text="The one that they pay for."
    )
    plan_before = models.ForeignKey(
        Plan, models.SET_NULL, null=True, related_name="+", help_text="They go back to it."
    )
    price = models.CharField(max_length=100, blank=True, help_text="That gave them the plan.")
    status = models.CharField(max_length=30, blank=True, help_text="Of the subscription.")
    reversal = models.CharField(max_length=12, choices=Reversal, blank=True)
    period_ends_at = models.DateTimeField(null=True)
    cancels_at = models.DateTimeField(null=True)
    readings_begun = models.PositiveIntegerField(default=0)
    reading_stored = models.PositiveIntegerField(default=0, help_text="No earlier one may follow.")
    read_at = models.DateTimeField("last read", null=True)
    failure = models.CharField(max_length=12, choices=Failure, blank=True)
    was_active = models.BooleanField(default=True, help_text="The coach, at the last reading.")

    def __str__(self) -> str:
        return f"Customer {self.pk}"

    @property
    def has_failed_payment(self) -> bool:
        return self.status in ("past_due", "unpaid") and not self.reversal


class UnclaimedCustomer(models.Model):
    """Someone who subscribed on this site and has no account to match, as after a restore."""

    stripe_id = models.CharField(max_length=255, unique=True)

    def __str__(self) -> str:
        return self.stripe_id


class PlanRequest(models.Model):
    coach = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="plan_request"
    )
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    is_declined = models.BooleanField("declined", default=False)

    def __str__(self) -> str:
        return f"Plan request {self.pk}"
