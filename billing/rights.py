"""Exporting a coach's billing data. `billing.tasks` ends a closed account's subscription."""

from accounts.models import Coach
from billing.models import Customer, PlanRequest
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    paying = ("stripe_id", "plan__name", "status", "reversal", "period_ends_at", "cancels_at")
    asking = ("plan__name", "asked_at", "is_declined")
    return {
        "subscription": Customer.objects.filter(coach=coach).values(*paying).first(),
        "plan_request": PlanRequest.objects.filter(coach=coach).values(*asking).first(),
    }
