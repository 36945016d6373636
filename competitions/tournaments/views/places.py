"""The organiser's page for giving an old place to a member who started afresh."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.coaches import signed_in
from competitions.tournaments import places
from competitions.tournaments.models import Tournament


class PlaceForm(forms.Form):
    entry = forms.TypedChoiceField(label="The account that was lost", coerce=int)
    agent = forms.TypedChoiceField(label="The same person’s new account", coerce=int)

    def __init__(self, tournament: Tournament, data: dict[str, str] | None) -> None:
        super().__init__(data)
        member = "owner__memberships__name"
        choices = {
            "entry": places.movable_entries(tournament).values_list(
                "pk", f"agent__{member}", "agent__name"
            ),
            "agent": places.eligible_agents(tournament).values_list("pk", member, "name"),
        }
        for field, rows in choices.items():
            named = [(pk, f"{person} ({agent})") for pk, person, agent in rows]
            named.sort(key=lambda each: each[1].casefold())
            self.fields[field].choices = [("", "Choose"), *named]  # type: ignore[attr-defined]


@never_cache
@login_required
def give_place(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_object_or_404(signed_in(request).organised_tournaments, pk=tournament_id)
    form = PlaceForm(tournament, request.POST.dict() or None)
    if form.is_valid():
        if places.give_place(tournament.pk, form.cleaned_data["entry"], form.cleaned_data["agent"]):
            messages.success(request, "The new account has the old place.")
            return redirect(tournament)
        form.add_error("agent", "Choose two different members who are still in the club.")
    return render(request, "tournaments/give_place.html", {"tournament": tournament, "form": form})
