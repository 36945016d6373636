from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_coach
from accounts.models import Coach
from clubs.forms import TitledForm
from clubs.models import Club
from competitions.ladder.forms import time_zones
from competitions.tournaments.draw.design import Ranking, System, systems_for
from competitions.tournaments.draw.measures import measures_for
from competitions.tournaments.limits import MOST_IN_A_ROUND_ROBIN, MOST_ROUNDS, MOST_UNFINISHED
from competitions.tournaments.locks import lock_tournament
from competitions.tournaments.models import Tournament
from competitions.tournaments.rounds import TOO_MANY_UNFINISHED
from referee.catalog import INTRO_GAME_KEY, all_games
from referee.chance import fresh_seed
from referee.game import Game
from referee.shapes import Setup

FURTHEST_DEADLINE = timedelta(days=90)
RANKINGS = [
    (Ranking.AIM.value, "The game’s aim"),
    (Ranking.POINTS.value, "Points"),
    (Ranking.JOINT_GAIN.value, "Joint gain"),
]


def _playable() -> dict[str, tuple[str, Game, Setup | None]]:
    """Return the label, game and setup of each game and each shipped case, by form value."""
    choices: dict[str, tuple[str, Game, Setup | None]] = {}
    for game in all_games():
        cases = game.shipped_cases
        choices[game.key] = (f"{game.title}: drawn each round" if cases else game.title, game, None)
        choices |= {each.key: (f"{game.title}: {each.name}", game, each.setup) for each in cases}
    return choices


class CompetitionForm(TitledForm):
    """The checks that a tournament's form and an assignment's share."""

    def place_in_zone(self, name: str, furthest: timedelta, in_words: str) -> None:
        """Read that field's time in the chosen `time_zone`, and refuse one past or too far off."""
        zone = ZoneInfo(self.cleaned_data["time_zone"])
        at = self.cleaned_data[name] = self.cleaned_data[name].replace(tzinfo=zone)
        if at <= timezone.now():
            self.add_error(name, f"That time has passed in {zone.key}.")
        elif at > timezone.now() + furthest:
            self.add_error(name, f"It must be within {in_words}.")

    def check_ranking(self, what: str, game: Game, *, keeps_role: bool = False) -> None:
        rankings = measures_for(game, keeps_role=keeps_role)
        if self.cleaned_data["ranking"] not in rankings:
            ways = " or ".join(label.lower() for key, label in RANKINGS if key in rankings)
            self.add_error("ranking", f"{what} can be ranked only by {ways}.")


class TournamentForm(CompetitionForm):
    game_key = forms.ChoiceField(
        label="Game",
        initial=INTRO_GAME_KEY,
        choices=lambda: [(key, label) for key, (label, *_) in _playable().items()],
    )
    ranking = forms.ChoiceField(
        label="Rank by",
        required=False,
        choices=RANKINGS,
        help_text="Joint gain is what both sides got, added together, in a negotiation.",
    )
    system = forms.ChoiceField(
        label="Format",
        choices=[(System.ROUND_ROBIN.value, "Round robin"), (System.SWISS.value, "Swiss")],
        help_text="In a round robin everyone meets everyone. A Swiss is shorter, and pairs like "
        "scores. A game for more than two is always played at balanced tables.",
    )
    rounds = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_ROUNDS,
        help_text="For a Swiss, or for tables. If you leave it empty, we choose.",
    )
    finalists = forms.TypedChoiceField(
        label="Knockout final",
        coerce=int,
        choices=[(0, "None"), *((n, f"The best {n}") for n in (2, 4, 8))],
        help_text="In a larger game, any of these gives one last table of the best.",
    )
    breaks = forms.ChoiceField(
        label="Coaching breaks",
        choices=Tournament.Breaks.choices,
        help_text="Entrants read their replays and edit their playbooks, until you play on.",
    )
    deadline = forms.DateTimeField(
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text="Playbooks are frozen then, and play begins. Leave it empty to start by hand.",
    )
    time_zone = forms.ChoiceField(label="In this time zone", choices=time_zones)

    def __init__(
        self, coach: Coach, data: Any, club: Club | None, tournament: Tournament | None = None
    ) -> None:
        initial: dict[str, Any] = {"time_zone": coach.time_zone}
        if tournament:
            initial = {name: getattr(tournament, name) for name in self.base_fields}
            if tournament.setup:
                initial["game_key"] = tournament.game.format_of(tournament.setup).key
            if tournament.deadline:
                local = tournament.deadline.astimezone(ZoneInfo(tournament.time_zone))
                initial["deadline"] = local.replace(tzinfo=None)
        super().__init__(coach, data, initial=initial)
        self.club, self.tournament = club, tournament
        if tournament and tournament.entries.filter(is_out=False).exists():
            self.fields["game_key"].help_text = "If you change it, everyone must enter again."

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        if "game_key" in chosen:
            _, game, chosen["setup"] = _playable()[chosen["game_key"]]
            chosen["game_key"] = game.key
            self._fit_to(game)
        if chosen.get("deadline") and "time_zone" in chosen:
            self.place_in_zone("deadline", FURTHEST_DEADLINE, f"{FURTHEST_DEADLINE.days} days")

    def _fit_to(self, game: Game) -> None:
        chosen, systems = self.cleaned_data, systems_for(game)
        if chosen.get("system") not in systems:
            chosen["system"] = systems[0]
        chosen["ranking"] = chosen.get("ranking") or Ranking.AIM
        self.check_ranking(game.title, game)
        if chosen.get("finalists") and not game.has_winner:
            self.add_error("finalists", f"{game.title} has no winner, so it can have no knockout.")

    def save(self) -> Tournament | None:
        """Create or change the tournament and return it, or None if the form has errors."""
        if not self.is_valid():
            return None
        try:
            with transaction.atomic():
                return self._change(self.tournament) if self.tournament else self._create()
        except forms.ValidationError as error:
            self.add_error(None, error)
            return None

    def _create(self) -> Tournament:
        own = lock_coach(self.coach.pk).organised_tournaments
        if own.unfinished().count() >= MOST_UNFINISHED:
            raise forms.ValidationError(TOO_MANY_UNFINISHED)
        return own.create(club=self.club, seed=str(fresh_seed()), **self.cleaned_data)

    def _change(self, tournament: Tournament) -> Tournament:
        tournament = lock_tournament(tournament.pk)
        if not tournament.is_open:
            raise forms.ValidationError("It has started, so it can no longer be changed.")
        if self.cleaned_data["game_key"] != tournament.game_key:
            # They agreed to play another game, and their playbook for this one may be untouched.
            tournament.entries.filter(is_out=False).update(is_out=True, must_enter_again=True)
        is_large = tournament.entries.filter(is_out=False).count() > MOST_IN_A_ROUND_ROBIN
        if is_large and self.cleaned_data["system"] == System.ROUND_ROBIN:
            raise forms.ValidationError(f"A round robin takes {MOST_IN_A_ROUND_ROBIN} at most.")
        tournament.change(notice="", **self.cleaned_data)
        return tournament
