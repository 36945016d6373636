"""The form for an agent's name and settings. A new name is screened like any other text."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.db import transaction

from agents.forms import FaceForm, NameField
from agents.locks import lock_agent
from agents.models import Agent
from agents.names import check_name_is_free, tidy_name
from agents.roster import save_face, save_with_name
from moderation.forms import ScreenedForm
from playbooks.drafts import keep_drafts, replace_drafts, submission
from playbooks.models import Draft, fingerprint
from playbooks.texts import NAME
from playbooks.versions import Edit

NAME_FIELDS = ("name", "initial-name")


class AgentSettingsForm(ScreenedForm, FaceForm):
    name = NameField()
    publishes_thoughts = forms.BooleanField(
        required=False,
        label="Show my agent’s thoughts in finished replays",
        help_text="Thoughts can quote your playbook, so they are private unless you tick this.",
    )

    def __init__(self, agent: Agent, data: Any = None, show: str = "") -> None:
        """Build the form, with the draft name whose fingerprint is `show`, or else the newest."""
        self.agent = agent
        drafts = sorted(self.drafts(), key=lambda draft: draft.fingerprint != show)
        name = drafts[0].body if drafts else agent.name
        initial = {"name": name, "publishes_thoughts": agent.publishes_thoughts}
        super().__init__(data, initial=initial | asdict(agent.face))
        # A stale tab changes only what the coach touches there.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def opened_face(self) -> dict[str, str]:
        """Return the face that the page first showed. Radios drawn one by one do not send it."""
        parts = FaceForm.base_fields
        return {part: self.data.get(f"initial-{part}", self.initial[part]) for part in parts}

    def drafts(self) -> list[Draft]:
        drafts = self.agent.drafts.filter(text=NAME).exclude(body=self.agent.name)
        return list(drafts.order_by("-pk"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self._asks_for_a_name():
            return self.agent.name
        if name != self.agent.name:
            check_name_is_free(name, besides=self.agent)
        return name

    def save(self) -> bool:
        """Save, and return whether that worked. A refused or unchecked name becomes a draft."""
        if not self.is_bound:
            return False
        try:
            if self.is_valid() and self._screen_name():
                self._store()
        except forms.ValidationError as error:
            self.agent.refresh_from_db()
            self.add_error("name", error)
        if self.errors and self._asks_for_a_name() and self._edit().body:
            keep_drafts(self.agent, {NAME: self._edit()}, Draft.State.REFUSED)
            # The page is shown again, over the draft that it has just kept.
            self.data = dict(self.data.items()) | {"initial-name": self._edit().body}
        return not self.errors

    def _screen_name(self) -> bool:
        assert self.agent.owner
        name = self.cleaned_data["name"]
        if name == self.agent.name:
            return True
        return self.screen(self.agent.owner, {"name": submission(NAME, name)})

    @transaction.atomic
    def _store(self) -> None:
        agent = self.agent
        lock_agent(agent)
        agent.refresh_from_db()
        name = agent.name
        if self.waits_because:
            keep_drafts(agent, {NAME: self._edit()}, Draft.State.WAITING)
        elif self._asks_for_a_name():
            name = self._edit().body
            replace_drafts(agent, {NAME: self._edit()})
        if "publishes_thoughts" in self.changed_data:
            agent.publishes_thoughts = self.cleaned_data["publishes_thoughts"]
        save_with_name(agent, name)
        save_face(agent, self.picked())

    def _edit(self) -> Edit:
        typed, opened = (tidy_name(self.data.get(key, "")) for key in NAME_FIELDS)
        return Edit(typed, 0, fingerprint(NAME, opened))

    def _asks_for_a_name(self) -> bool:
        """Whether the name was edited or is a draft, unlike the old one that a stale tab sends."""
        return "name" in self.changed_data or any(
            draft.fingerprint == self._edit().opened for draft in self.drafts()
        )
