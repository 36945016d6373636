"""The page that starts a practice match."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from agents.roster import own_agent_or_404
from matches.match_request import MatchRequest, role_choices
from matches.models import Match
from matches.offers import Offers
from players.difficulty import in_path_order
from referee.game import Game


class PracticeForm(forms.Form):
    """Only draws the choices for a practice match. `MatchRequest` validates them."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        opponents = [(name, name) for name in in_path_order(game)]
        self.fields["opponent"] = forms.ChoiceField(
            required=False, choices=[("", "Anyone"), *opponents]
        )
        if roles := role_choices(game):
            label, choices = "Role" if game.roles else "Case and role", [("", "Any"), *roles]
            self.fields["role"] = forms.ChoiceField(label=label, required=False, choices=choices)
        if game.table_sizes:
            usual = game.seat_count()
            sizes = [("" if size == usual else size, size) for size in game.table_sizes]
            self.fields["seats"] = forms.ChoiceField(label="Players", required=False, choices=sizes)


@never_cache
@login_required
def practice(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    context = {
        "agent": agent,
        "game": game,
        "form": PracticeForm(game),
        "offer": Offers(agent).of(MatchRequest(game, Match.Kind.PRACTICE)),
        "follows_playbooks": settings.ENGINE.follows_playbooks(game),
    }
    return render(request, "coaching/practice.html", context)
