"""Plans, what they can cost, and the coaches who ask or pay for them."""

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Plan
from billing import plan_requests
from billing.models import Customer, PlanRequest
from billing.sync import forget_missing
from operations.admin.read_only import ReadOnlyAdmin
from operations.worst_day import worst_day_cost
from players.prices import is_priced

DAYS_A_MONTH = 31


@admin.register(Plan)
class PlanAdmin(admin.ModelAdmin[Plan]):
    list_display = [
        "name",
        "is_default",
        "agents",
        "matches_a_day",
        "matches_a_night",
        "lab_calls_a_day",
        "tournament_calls_a_day",
        "price_in_words",
        "costs_at_most",
    ]
    readonly_fields = ["costs_at_most"]

    @admin.display(description="One coach can cost")
    def costs_at_most(self, plan: Plan) -> str:
        # As it is stored, since a form that was refused may have left anything in it.
        plan = Plan.objects.filter(pk=plan.pk).first() or Plan()
        if not is_priced(settings.ENGINE):
            return f"{worst_day_cost(plan).tokens:,} tokens a day. The model has no price."
        dollars = worst_day_cost(plan).dollars
        return f"${dollars:,.2f} a day, or ${dollars * DAYS_A_MONTH:,.0f} a month"


@admin.register(PlanRequest)
class PlanRequestAdmin(ReadOnlyAdmin[PlanRequest]):
    list_display = ["email", "plan", "asked_at", "is_declined"]
    list_filter = ["is_declined"]
    list_select_related = ["coach", "plan"]
    ordering = ["is_declined", "asked_at"]
    actions = ["grant", "decline"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlanRequest]:
        return super().get_queryset(request).filter(coach__closed_at=None)

    def email(self, asked: PlanRequest) -> str:
        return asked.coach.email

    @admin.action(description="Give them the plan")
    def grant(self, request: HttpRequest, requests: QuerySet[PlanRequest]) -> None:
        for asked in requests:
            try:
                plan_requests.give(asked.plan, asked.coach_id)
            except plan_requests.PaysForMore as reason:
                refusal = f"{asked.coach.email} keeps their plan. {reason}"
                self.message_user(request, refusal, messages.ERROR)
            else:
                self.log_change(request, asked, f"Gave {asked.coach} the plan {asked.plan}")

    @admin.action(description="Decline")
    def decline(self, request: HttpRequest, requests: QuerySet[PlanRequest]) -> None:
        for asked in requests:
            self.log_change(request, asked, "Declined")
        requests.update(is_declined=True)


@admin.register(Customer)
class CustomerAdmin(ReadOnlyAdmin[Customer]):
    list_display = ["stripe_id", "coach", "plan", "status", "reversal", "read_at", "failure"]
    fields = ["stripe_id", "coach", "plan", "status", "reversal", "read_at", "failure"]
    list_filter = ["failure"]
    list_select_related = ["coach", "plan"]
    actions = ["forget"]

    @admin.action(description="Forget those that Stripe does not know, and end their plans")
    def forget(self, request: HttpRequest, customers: QuerySet[Customer]) -> None:
        for customer in customers:
            if forget_missing(customer):
                self.log_change(request, customer, "Forgotten")
                self.message_user(request, f"{customer.stripe_id} is forgotten.")
            else:
                refusal = f"{customer.stripe_id} stays, since Stripe has not said it is unknown."
                self.message_user(request, refusal, messages.ERROR)
