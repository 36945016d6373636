"""The name that a person plays under. It is screened like an agent's, but need not be unique."""

from typing import Any

from accounts.models import Coach
from agents.forms import NameField
from agents.names import check_name_is_allowed
from matches.in_person import latest_name
from matches.seating import Person
from moderation.forms import ScreenedForm
from moderation.saves import Submission

# Short enough for a name plate, and for the other players to say.
LONGEST_NAME = 20


class PersonForm(ScreenedForm):
    name = NameField(
        "Your name at the table",
        limit=LONGEST_NAME,
        missing="The other players need something to call you.",
        help_text="Anyone who can open the match sees it, so a nickname will do.",
    )

    def __init__(self, coach: Coach, data: Any = None) -> None:
        super().__init__(data, initial={"name": latest_name(coach)})
        self.coach = coach

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_name_is_allowed(name)
        return name

    def person(self) -> Person | None:
        """Return who is to be seated, or None if the form has errors."""
        if not self.is_valid():
            return None
        name = self.cleaned_data["name"]
        self.screen(self.coach, {"name": Submission("name", name)})
        # A name that they have played under has had the model's check.
        if self.waits_because and name != self.initial["name"]:
            self.add_error("name", self.waits_because)
        return None if self.errors else Person(self.coach, name)
