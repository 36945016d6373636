"""The admin shows only what is registered here. Playbooks, moves and seeds never are."""

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import Group  # type: ignore[attr-defined]

from moderation.models import Term
from operations.admin import clubs, coaches, guests, plans, queue
from operations.admin.read_only import ReadOnlyAdmin

__all__ = ["clubs", "coaches", "guests", "plans", "queue"]

admin.site.site_header = admin.site.site_title = "Sideline staff"
# An address is proved by a link and by nothing else, and there is one rank of staff.
admin.site.unregister([EmailAddress, Group])


@admin.register(Term)
class TermAdmin(admin.ModelAdmin[Term]):
    list_display = ["words", "blocked_as"]
    list_filter = ["blocked_as"]
    search_fields = ["words"]
    empty_value_display = "Allowed"


@admin.register(LogEntry)
class LogAdmin(ReadOnlyAdmin[LogEntry]):
    list_display = ["action_time", "by", "action_flag", "object_repr", "what"]
    list_display_links = None
    fields = ["action_time", "by", "action_flag", "object_repr", "what"]
    list_select_related = ["user"]

    def by(self, entry: LogEntry) -> str:
        return entry.user.email

    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
