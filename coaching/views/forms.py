from collections.abc import Sequence
from typing import Any

from django import forms
from django.template.defaultfilters import truncatechars

from agents.models import Agent
from coaching.experiment.forecast import distinct_measures, measures
from playbooks.models import Version
from players.difficulty import difficulty, easiest_first
from referee.game import Game

MEASURE_LABELS = {"aim": "The aim of the game", "wins": "More wins", "points": "More points"}


class VersionField(forms.ModelChoiceField[Version]):
    def label_from_instance(self, version: Version) -> str:
        return truncatechars(f"Version {version.number}{version.note and ': '}{version.note}", 48)


class TrialForm(forms.Form):
    def __init__(self, agent: Agent, game: Game, data: Any = None) -> None:
        super().__init__(data)
        versions = agent.versions.filter(text=game.key).order_by("-number")
        self.newest = list(versions[:2])
        for name, label, initial in (
            ("a", "Try", self.newest[0]),
            ("b", "Against", self.newest[-1]),
        ):
            self.fields[name] = VersionField(
                versions, label=label, initial=initial, empty_label=None
            )
        self.fields["measure"] = field = forms.ChoiceField(
            label="Better means",
            choices=[(each, MEASURE_LABELS[each]) for each in measures(game)],
        )
        field.widget.choices = [(each, MEASURE_LABELS[each]) for each in distinct_measures(game)]

    def clean_b(self) -> Version:
        a, b = self.cleaned_data.get("a"), self.cleaned_data["b"]
        if a and a.body == b.body:
            raise forms.ValidationError("These two have the same text. Pick two that differ.")
        return b  # type: ignore[no-any-return]


class PracticeForm(forms.Form):
    """Only draws the choices for a practice match. `MatchRequest` validates them."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        opponents = [
            (name, f"{name} ({difficulty(name).lower()})" if game.has_tactics else name)
            for name in easiest_first(game)
        ]
        self.fields["opponent"] = forms.ChoiceField(
            required=False, choices=[("", "Anyone"), *opponents]
        )
        if game.roles:
            roles = [(role, role.capitalize()) for role in game.roles]
            self.fields["role"] = forms.ChoiceField(required=False, choices=[("", "Any"), *roles])
        if game.table_sizes:
            usual = game.seat_count()
            sizes = [("" if size == usual else size, size) for size in game.table_sizes]
            self.fields["seats"] = forms.ChoiceField(label="Players", required=False, choices=sizes)


class KeepDrillForm(forms.Form):
    title = forms.CharField(label="What is this position about?", max_length=80)

    def __init__(self, options: Sequence[str], data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["acceptable"] = forms.TypedMultipleChoiceField(
            coerce=int,
            choices=list(enumerate(options)),
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one move that counts as right."},
        )
