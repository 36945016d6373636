from datetime import timedelta

from django import forms
from django.contrib import admin
from django.contrib.admin.models import ADDITION, LogEntry
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.coaches import signed_in
from calls.budget import BudgetSpent
from matches.exhibitions import schedule_exhibition
from referee.catalog import all_games
from referee.game import Format, Game


def _formats() -> dict[str, tuple[Game, Format]]:
    return {
        game_format.key: (game, game_format) for game in all_games() for game_format in game.formats
    }


class ExhibitionForm(forms.Form):
    game_format = forms.ChoiceField(
        label="Game",
        choices=lambda: [
            (key, f"{g.title}: {game_format.invitation}")
            for key, (g, game_format) in _formats().items()
        ],
    )
    minutes = forms.IntegerField(
        label="Starts in (minutes)",
        initial=10,
        min_value=0,
        max_value=7 * 24 * 60,
        help_text="Where the game takes predictions, they open now.",
    )


@admin.site.admin_view
def exhibition(request: HttpRequest) -> HttpResponse:
    form = ExhibitionForm(request.POST or None)
    if form.is_valid():
        starts_at = timezone.now() + timedelta(minutes=form.cleaned_data["minutes"])
        try:
            match = schedule_exhibition(*_formats()[form.cleaned_data["game_format"]], starts_at)
        except BudgetSpent as spent:
            form.add_error(None, str(spent))
        else:
            LogEntry.objects.log_actions(signed_in(request).pk, [match], ADDITION, "Scheduled")
            return redirect(match)
    context = {**admin.site.each_context(request), "title": "Start a house match", "form": form}
    return render(request, "staff/exhibition.html", context)
