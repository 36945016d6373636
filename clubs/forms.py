from typing import Any

from django import forms

from accounts.models import Coach
from agents.forms import NameField
from agents.names import name_key
from clubs.models import TITLE_LIMIT
from moderation.forms import ScreenedForm
from moderation.saves import Submission


class TitledForm(ScreenedForm):
    """A form with a screened name, for a club or a tournament."""

    name = NameField("Name", limit=TITLE_LIMIT, missing="It needs a name.", help_text="")

    def __init__(self, coach: Coach, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.coach = coach

    def clean(self) -> None:
        if name := self.cleaned_data.get("name"):
            self.screen(self.coach, {"name": Submission("name", name)})
        if self.waits_because:
            self.add_error("name", self.waits_because)


class ClubForm(TitledForm):
    is_private = forms.BooleanField(
        required=False,
        initial=True,
        label="Keep it private",
        help_text="Only members can open its pages and matches. This cannot be changed later.",
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Club code",
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )


class JoinForm(forms.Form):
    name = NameField(
        "Your name", missing="Please give a name.", help_text="Only the organiser sees it."
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name_key(name):
            raise forms.ValidationError("Please give a name.")
        return name
