"""Agents that signed themselves up, and so have no account to suspend."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest

from agents.models import Agent


@admin.register(Agent)
class GuestAdmin(admin.ModelAdmin[Agent]):
    list_display = ["name", "is_suspended", "created_at"]
    list_filter = ["is_suspended"]
    search_fields = ["name"]
    fields = ["name", "is_suspended"]
    readonly_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agent]:
        return super().get_queryset(request).filter(kind=Agent.Kind.OUTSIDE, owner=None)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter

    def log_change(self, request: HttpRequest, obj: Agent, message: object) -> LogEntry:
        """Log the change under the agent's id, since the log outlives a deletion."""
        numbered = Agent(pk=obj.pk, name=f"Agent {obj.pk}")
        return super().log_change(request, numbered, "Suspended" if obj.is_suspended else "Let in")

    def save_model(self, request: HttpRequest, obj: Agent, form: object, change: bool) -> None:
        Agent.objects.filter(pk=obj.pk).update(is_suspended=obj.is_suspended)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Agent | None = None) -> bool:
        return False
