from django import forms
from django.db.models import QuerySet

from agents.models import NAME_LIMIT
from agents.names import name_key, tidy_name
from matches.models import Match
from referee.catalog import all_games


class MatchFilter(forms.Form):
    game = forms.ChoiceField(
        required=False, choices=lambda: [("", "Any"), *((g.key, g.title) for g in all_games())]
    )
    kind = forms.ChoiceField(
        required=False,
        choices=[("", "Any"), *(each for each in Match.Kind.choices if each[0] != Match.Kind.LAB)],
    )
    agent = forms.CharField(required=False, max_length=NAME_LIMIT)

    def narrow(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        if not self.is_valid():
            return matches.none()
        game, kind, agent = (self.cleaned_data[name] for name in ("game", "kind", "agent"))
        wanted = {
            "game_key": game,
            "kind": kind,
            "seats__agent__name_key": agent and name_key(tidy_name(agent)),
        }
        return matches.filter(**{field: value for field, value in wanted.items() if value})
