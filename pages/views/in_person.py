"""Take a seat: choosing whom to play in person, and giving up."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.allowance import AllowanceSpent
from accounts.coaches import signed_in
from accounts.models import Coach
from agents.faces import PEOPLE, Face, house_face
from agents.roster import agents_in_play
from calls.budget import BudgetSpent
from competitions.tournaments.chairs import open_table
from competitions.tournaments.models import PrivateTable
from competitions.tournaments.private_tables import live_tables
from matches import leaving
from matches.access import MatchAccess
from matches.in_person import cost_of, results_of, shares_of, take_seat, waiting_seat
from matches.match_request import CannotStart, role_choices
from matches.models import Match
from matches.person_form import PersonForm
from matches.seating import Person
from referee.catalog import INTRO_GAME_KEY, all_games, load_game
from referee.game import Game

HOUSE, FRIEND = "house", "friend"
RECENT_MATCHES = 5


class SeatForm(PersonForm):
    against = forms.ChoiceField(error_messages={"invalid_choice": "Choose one of these."})
    """The id of one of the coach's agents, HOUSE or FRIEND."""

    def __init__(
        self, coach: Coach, game: Game, data: Any = None, against: str = "", role: str = ""
    ) -> None:
        super().__init__(coach, data)
        self.game = game
        self.agents = {str(agent.pk): agent for agent in agents_in_play(coach)}
        self.options = [
            *((key, agent.name, agent.face) for key, agent in self.agents.items()),
            (HOUSE, "The house", house_face(next(iter(game.house_playbooks)))),
            (FRIEND, "A friend", Face("pink", PEOPLE[1])),
        ]
        choices = {key: label for key, label, _ in self.options}
        self.fields["against"].choices = choices  # type: ignore[attr-defined]
        self.initial["against"] = against if against in choices else next(iter(choices))
        if roles := [choice for choice in role_choices(game) if game.format_with(choice[0])]:
            self.fields["role"] = forms.ChoiceField(
                label="Your case and role",
                help_text="With a friend, both are drawn by lot.",
                required=False,
                choices=[("", "Any"), *roles],
                initial=role,
            )

    def start(self, person: Person) -> Match | PrivateTable:
        against = self.cleaned_data["against"]
        if against == FRIEND:
            return open_table(person, self.game)
        agent, role = self.agents.get(against), self.cleaned_data.get("role", "")
        if not (chosen := self.game.format_with(role)):
            return take_seat(person, self.game, agent=agent).match
        seat = chosen.roles.index(role)
        return take_seat(person, self.game, agent=agent, seat=seat, setup=chosen.setup).match


def opponent_in(access: MatchAccess) -> str:
    """Return the choice that plays the visitor's match again."""
    if access.coached_seat:
        return str(access.coached_seat.agent_id)
    return FRIEND if sum(seat.is_person for seat in access.seats) > 1 else HOUSE


@never_cache
@login_required
def take_a_seat(request: HttpRequest, game: Game | None = None) -> HttpResponse:
    coach, game = signed_in(request), game or load_game(INTRO_GAME_KEY)
    against, role = request.GET.get("against", ""), request.GET.get("role", "")
    form = SeatForm(coach, game, request.POST or None, against, role)
    waiting = waiting_seat(coach)
    try:
        if person := form.person():
            started = form.start(person)
            if waiting and started == waiting.match:
                messages.info(request, "You play one match at a time, and were in this one.")
            return redirect(started)
    except (AllowanceSpent, BudgetSpent, CannotStart) as refusal:
        form.add_error(None, str(refusal))
    played = Match.objects.ended().filter(seats__coach=coach, game_key=game.key).order_by("-pk")
    context = {
        "game": game,
        "games": all_games(),
        "form": form,
        "waiting": waiting,
        "tables": live_tables().filter(chairs__coach=coach).order_by("-pk"),
        "cost": cost_of(coach, game),
        "results": dict(results_of(coach, game)),
        "shares": shares_of(coach, game),
        "matches": played.prefetch_related("seats__agent")[:RECENT_MATCHES],
    }
    return render(request, "seats/take.html", context)


@require_POST
@login_required(redirect_field_name=None)
def give_up(request: HttpRequest, match_id: int) -> HttpResponse:
    coach = signed_in(request)
    seat = get_object_or_404(coach.seats, match=match_id)
    leaving.give_up(coach, match_id)
    return redirect(f"{seat.match.get_absolute_url()}#actions")
