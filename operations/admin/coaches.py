from contextlib import suppress
from functools import partial
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.forms import ModelForm, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.links import absolute_url
from accounts.locks import lock_coach
from accounts.models import Coach, Plan
from billing import plan_requests
from billing.tasks import sync_due_customers
from matches.enqueue import enqueue_on_commit
from privacy.deletion import delete_account
from referee.phrases import counted, listed


class CoachForm(ModelForm[Coach]):
    def clean_plan(self) -> Plan:
        plan: Plan = self.cleaned_data["plan"]
        try:
            if "plan" in self.changed_data:
                plan_requests.check_can_give(plan, self.instance.pk)
        except plan_requests.PaysForMore as reason:
            raise ValidationError(str(reason)) from None
        return plan


@admin.register(Coach)
class CoachAdmin(admin.ModelAdmin[Coach]):
    form = CoachForm
    list_display = ["email", "plan", "is_active", "is_staff", "joined_at"]
    list_filter = ["plan", "is_active", "is_staff"]
    search_fields = ["email", "agents__name"]
    fields = ["email", "plan", "is_active", "is_staff", "joined_at"]
    readonly_fields = ["email", "joined_at"]
    actions = ["send_data_link", "delete_accounts"]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        for plan in Plan.objects.all():
            # Django formats the description, so a % in it must be doubled.
            name, words = f"move_to_{plan.pk}", f"Move to the {plan} plan".replace("%", "%%")
            actions[name] = (partial(_move_to, plan), name, words)
        return actions

    def get_queryset(self, request: HttpRequest) -> QuerySet[Coach]:
        return super().get_queryset(request).filter(closed_at=None)

    def save_model(
        self, request: HttpRequest, obj: Coach, form: ModelForm[Coach], change: bool
    ) -> None:
        lock_coach(obj.pk)
        obj.save(update_fields=form.changed_data)
        if "is_active" in form.changed_data:
            enqueue_on_commit(sync_due_customers.name)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Coach | None = None) -> bool:
        """Forbid the admin's own deletion, which lists a coach's rows and skips their matches."""
        return False

    @admin.action(description="Email the coach a link to their data")
    def send_data_link(self, request: HttpRequest, coaches: QuerySet[Coach]) -> None:
        link = absolute_url(request, reverse("download-data"))
        for coach in (each for each in coaches if each.has_email):
            get_adapter().send_mail("accounts/email/data", coach.email, {"link": link})
            self.log_change(request, coach, "Sent a link to their data")
        self.message_user(request, "Sent. Only the coach can open the link.")

    @admin.action(description="Delete the account, at the coach's request")
    def delete_accounts(
        self, request: HttpRequest, coaches: QuerySet[Coach]
    ) -> HttpResponse | None:
        if not request.POST.get("sure"):
            context = {**self.admin_site.each_context(request), "coaches": coaches}
            return render(
                request, "staff/delete_accounts.html", {**context, "title": "Delete for good?"}
            )
        self.log_deletions(request, coaches)
        for coach in coaches:
            delete_account(coach)
        self.message_user(request, "Deleted.")
        return None


def _move_to(plan: Plan, page: CoachAdmin, request: HttpRequest, coaches: QuerySet[Coach]) -> None:
    paying = list(coaches.filter(customer__plan__isnull=False))
    if paying:
        names = listed(coach.email for coach in paying)
        page.message_user(
            request, f"Left on the plan that they pay for: {names}.", messages.WARNING
        )
    moved = [coach for coach in coaches if coach not in paying]
    for coach in moved:
        # One who has paid this very moment keeps what they bought.
        with suppress(plan_requests.PaysForMore):
            plan_requests.give(plan, coach.pk)
            page.log_change(request, coach, f"Moved to the plan {plan}")
    page.message_user(request, f"{counted(len(moved), 'coach', 'coaches')} moved to {plan}.")
