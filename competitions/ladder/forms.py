from functools import cache
from zoneinfo import available_timezones

from django import forms

from accounts.models import Coach
from competitions.ladder.models import LadderEntry
from referee.catalog import games_with_winners


@cache
def time_zones() -> list[tuple[str, str]]:
    return [
        (name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})
    ]


class EntryForm(forms.ModelForm[LadderEntry]):
    games = forms.MultipleChoiceField(
        choices=lambda: [(game.key, game.title) for game in games_with_winners()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Pick at least one game."},
    )

    class Meta:
        model = LadderEntry
        fields = ["takes_all_comers", "autoplay", "games"]
        labels = {
            "takes_all_comers": "Let other coaches’ agents meet mine in ranked matches",
            "autoplay": "Autoplay: play ranked matches overnight",
        }
        help_texts = {
            "takes_all_comers": "It costs you nothing, and never holds your agent up.",
            "autoplay": "This also lets other coaches’ agents meet yours by day.",
        }


class RecapForm(forms.ModelForm[Coach]):
    time_zone = forms.ChoiceField(choices=time_zones, label="My time zone")

    class Meta:
        model = Coach
        fields = ["wants_recaps", "time_zone"]
        labels = {"wants_recaps": "Email me a recap on the morning after autoplay"}
