"""The one queue of blocked saves, withheld messages and reports."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from matches.flag_excerpts import excerpt_of
from matches.models import Match
from moderation.models import BRIEF, Flag
from moderation.rules import mask
from operations.admin import actions
from operations.admin.read_only import ReadOnlyAdmin


@admin.register(Flag)
class QueueAdmin(ReadOnlyAdmin[Flag]):
    list_display = ["__str__", "what", "excerpt", "status", "where"]
    list_filter = ["outcome", "wants_second_look", "source", "kind"]
    list_per_page = 30
    ordering = ["-wants_second_look", "-pk"]
    fields = ["field", "kind", "excerpt", "wants_second_look", "outcome", "where", "coach"]
    actions = ["allow", "uphold", "hide", "rename", "suspend"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        title = {"title": "Blocked saves, withheld messages and reports"}
        return super().changelist_view(request, title | (extra_context or {}))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        """Leave out messages of matches whose secrets are shut, and those that have no words."""
        shut = Match.objects.filter(
            Q(status=Match.Status.RUNNING) | Q(sealed_until__gt=Now()) | Q(is_confidential=True)
        ).values("pk")
        flags = super().get_queryset(request).exclude(kind=BRIEF)
        return flags.exclude(source=Flag.Source.MESSAGE, match_id__in=shut)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the listed filters, since guesses could spell out a private excerpt."""
        return lookup.removesuffix("__exact") in self.list_filter

    def excerpt(self, flag: Flag) -> str:
        if flag.is_closed_to_staff:
            return "Private, unless its owner asks for a second look."
        words = excerpt_of(flag)
        if flag.is_report:
            return f"“{mask(words.marked)}” {flag.complaint}"
        return format_html("{}<mark>{}</mark>{}", words.before, words.marked, words.after)

    def what(self, flag: Flag) -> str:
        return f"{flag.get_kind_display()} in a {flag.field}" if flag.kind else f"A {flag.field}"

    def status(self, flag: Flag) -> str:
        is_due = flag.wants_second_look and flag.outcome == Flag.Outcome.OPEN
        return "Second look asked for" if is_due else flag.get_outcome_display()

    def where(self, flag: Flag) -> str:
        if not flag.match_id:
            agent = flag.agent
            return (
                format_html('<a href="{}">{}</a>', agent.get_absolute_url(), agent) if agent else ""
            )
        return format_html(
            '<a href="{}">Match {}</a>', reverse("match", args=[flag.match_id]), flag.match_id
        )

    @admin.action(description="Allow: pass these words in this field, or dismiss a report and undo")
    def allow(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._decide(request, flags, Flag.Outcome.ALLOWED)

    @admin.action(description="Uphold: the block stands, or what was reported goes")
    def uphold(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._decide(request, flags, Flag.Outcome.UPHELD)

    @admin.action(description="Hide the message or persona")
    def hide(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._decide(request, flags, Flag.Outcome.HIDDEN)

    @admin.action(description="Rename the agent")
    def rename(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._decide(request, flags, Flag.Outcome.RENAMED)

    @admin.action(description="Suspend the coach, or an agent that has none")
    def suspend(self, request: HttpRequest, flags: QuerySet[Flag]) -> None:
        self._decide(request, flags, Flag.Outcome.SUSPENDED)

    def _decide(self, request: HttpRequest, flags: QuerySet[Flag], outcome: Flag.Outcome) -> None:
        for flag in flags:
            try:
                with transaction.atomic():
                    # An earlier one of these may have closed it.
                    actions.decide(Flag.objects.filter(pk=flag.pk).first() or flag, outcome)
                    self.log_change(request, flag, outcome.label)
            except actions.CannotDo as reason:
                self.message_user(request, f"{flag} is unchanged: {reason}.", messages.ERROR)
            else:
                self.message_user(request, f"{flag}: {outcome.label}.")
