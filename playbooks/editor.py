"""The form in which a coach edits the three texts for one game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from agents.models import Agent
from playbooks.differences import Run, word_differences
from playbooks.drafts import keep_drafts
from playbooks.fields import TextField, clean_text
from playbooks.models import NOTE_LIMIT, Version
from playbooks.texts import GENERAL, PERSONA, Text, playbook_of
from playbooks.versions import Edit, StaleEdit, current_versions, save_edits
from referee.game import Game


@dataclass(frozen=True)
class Pane:
    text: Text
    field: forms.BoundField
    version: Version
    is_draft: bool
    overwrites: list[Run]
    """What saving again would change in a version from another tab."""


class EditorForm(forms.Form):
    note = forms.CharField(
        required=False,
        max_length=NOTE_LIMIT,
        label="What did you change? (optional)",
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, agent: Agent, game: Game, data: QueryDict | None = None) -> None:
        super().__init__(None if data is None else data.copy())
        self.agent = agent
        self.texts = {"playbook": playbook_of(game), "general": GENERAL, "persona": PERSONA}
        self.current = current_versions(agent)
        self.drafts = {draft.text: draft for draft in agent.drafts.all()}
        self.overwrites: dict[str, list[Run]] = {}
        for name, text in self.texts.items():
            version, draft = self.current[text.key], self.drafts.get(text.key)
            self.fields[name] = TextField(
                limit=text.limit,
                rows=16 if name == "playbook" else 6,
                label=text.title,
                help_text=text.purpose,
                initial=(draft or version).body,
            )
            self.fields[f"{name}_version"] = forms.IntegerField(
                required=False,
                min_value=0,
                max_value=2**31 - 1,
                widget=forms.HiddenInput,
                initial=draft.based_on if draft else version.number,
            )

    def panes(self) -> Iterator[Pane]:
        for name, text in self.texts.items():
            is_draft = text.key in self.drafts and not self.is_bound
            overwrites = self.overwrites.get(name, [])
            yield Pane(text, self[name], self.current[text.key], is_draft, overwrites)

    def shows_drafts(self) -> bool:
        return any(pane.is_draft for pane in self.panes())

    def save(self) -> list[Version] | None:
        """The new versions. On None the form has errors, and what was typed is kept as drafts."""
        if self.is_valid():
            try:
                return save_edits(self.agent, self._edits(), self.cleaned_data["note"])
            except StaleEdit as stale:
                keep_drafts(self.agent, self._edits())
                self._explain(stale)
                return None
        keep_drafts(self.agent, self._edits())
        return None

    def _edits(self) -> dict[str, Edit]:
        return {
            text.key: Edit(
                clean_text(self.data[name]), self.cleaned_data.get(f"{name}_version") or 0
            )
            for name, text in self.texts.items()
            if name in self.data
        }

    def _explain(self, stale: StaleEdit) -> None:
        names = {text.key: name for name, text in self.texts.items()}
        data: Any = self.data
        for newer in stale.newer:
            name = names[newer.text]
            self.overwrites[name] = word_differences(newer.body, self.cleaned_data[name])
            self.add_error(
                name,
                f"Version {newer.number} was saved somewhere else while you were writing, so "
                "nothing was saved. Your words are still here: save again to replace it.",
            )
            # The coach has now been shown that version, so the next save is not stale.
            data[f"{name}_version"] = newer.number
