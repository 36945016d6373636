"""Staff can rename a club or a tournament, and end a tournament. They see no code or seed."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from clubs.models import Club
from competitions.tournaments.models import Tournament
from competitions.tournaments.rounds import end_early

Named = TypeVar("Named", Club, Tournament)


class NamedAdmin(admin.ModelAdmin[Named]):
    fields = ["name", "organiser"]
    readonly_fields = ["organiser"]
    search_fields = ["name"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Refuse every filter, since guesses at a column could spell out a code or a seed."""
        return False

    def save_model(self, request: HttpRequest, obj: Named, form: object, change: bool) -> None:
        obj.save(update_fields=["name"])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Named | None = None) -> bool:
        return False


@admin.register(Club)
class ClubAdmin(NamedAdmin[Club]):
    list_display = ["name", "is_private", "organiser", "started_at"]


@admin.register(Tournament)
class TournamentAdmin(NamedAdmin[Tournament]):
    list_display = ["name", "game_key", "status", "organiser", "created_at"]
    actions = ["end"]

    @admin.action(description="End it now, with the results so far")
    def end(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            end_early(tournament.pk, "Staff ended it early.")
            self.log_change(request, tournament, "Ended")
