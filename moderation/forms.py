from collections.abc import Mapping

from django import forms
from django.template.loader import render_to_string

from accounts.models import Coach
from moderation.model_check import NotCheckedYet
from moderation.saves import Submission, screen_save


class ScreenedForm(forms.Form):
    waits_because = ""
    """Set when the texts passed the rules, but the model's check is still to come."""

    def screen(
        self, coach: Coach, submissions: Mapping[str, Submission], *, rules_only: bool = False
    ) -> bool:
        """Screen submissions by field name. If any is blocked, add errors and return False."""
        try:
            blocks = screen_save(coach, submissions, rules_only=rules_only)
        except NotCheckedYet as reason:
            self.waits_because = str(reason)
            return True
        for name, found in blocks.items():
            self.add_error(name, render_to_string("moderation/_blocks.html", {"blocks": found}))
        return not blocks

    @property
    def waiting_notice(self) -> str:
        return (
            f"{self.waits_because} What you wrote is kept as a draft. It cannot play yet, and "
            "will be saved as soon as it has been checked."
        )
