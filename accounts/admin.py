from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.http import HttpRequest

from accounts.models import Coach, Plan

# An address is proved by a link and by nothing else, so staff have no form for it.
admin.site.unregister(EmailAddress)


@admin.register(Plan)
class PlanAdmin(admin.ModelAdmin[Plan]):
    list_display = ["name", "is_default", "agents", "matches_a_day"]


@admin.register(Coach)
class CoachAdmin(admin.ModelAdmin[Coach]):
    list_display = ["email", "plan", "is_active", "is_staff", "joined_at"]
    list_filter = ["plan", "is_active", "is_staff"]
    search_fields = ["email"]
    fields = ["email", "plan", "is_active", "is_staff", "joined_at"]
    readonly_fields = ["email", "joined_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Coach | None = None) -> bool:
        return False
