"""The form in which a coach edits the three texts for one game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from agents.models import Agent
from moderation.forms import ScreenedForm
from playbooks.differences import Run, word_differences
from playbooks.drafts import keep_drafts, submission
from playbooks.fields import TextField, clean_text
from playbooks.models import NOTE_LIMIT, Draft, Version
from playbooks.stock import stock_texts
from playbooks.texts import GENERAL, PERSONA, Text, playbook_of
from playbooks.versions import (
    Edit,
    StaleEdit,
    changed_only,
    check_fresh,
    current_versions,
    save_edits,
)
from players.turn import Texts
from referee.game import Game


@dataclass(frozen=True)
class Pane:
    text: Text
    field: forms.BoundField
    version: Version
    is_draft: bool
    overwrites: list[Run]
    """What saving again would change in a version from another tab."""


class EditorForm(ScreenedForm):
    note = forms.CharField(
        required=False,
        max_length=NOTE_LIMIT,
        label="What did you change? (optional)",
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, agent: Agent, game: Game, data: QueryDict | None = None) -> None:
        super().__init__(None if data is None else data.copy())
        self.agent = agent
        self.typing_key = f"{agent.pk}:{game.key}"
        self.suggestion = ""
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

    def suggest(self, line: str, instead_of: str = "") -> None:
        """Puts the line in the playbook, unsaved: in the other's place, or else at the end."""
        field = self.fields["playbook"]
        if line and instead_of and instead_of in field.initial:
            field.initial = field.initial.replace(instead_of, line, 1)
        elif line and line not in field.initial:
            field.initial = f"{field.initial}\n{line}"
        else:
            return
        self.suggestion = field.widget.attrs["data-suggestion"] = line

    def try_out(self, saved: Texts) -> Texts | None:
        """The texts as typed, kept as drafts and not saved. None if the form has errors."""
        is_clear = self.is_valid() and self._screen_changes()
        if self.waits_because:
            self.add_error("playbook", f"{self.waits_because} Unchecked text cannot play.")
            is_clear = False
        # A save that is waiting for its check goes on waiting.
        kept = {(text, draft.body) for text, draft in self.drafts.items()}
        fresh = {
            text: edit for text, edit in self._edits().items() if (text, edit.body) not in kept
        }
        keep_drafts(self.agent, fresh, Draft.State.REFUSED)
        typed = {
            name: self.cleaned_data[name] for name in self.texts if is_clear and name in self.data
        }
        return replace(saved, **typed) if is_clear else None

    def shows_drafts(self) -> bool:
        return any(pane.is_draft for pane in self.panes())

    def save(self) -> list[Version] | None:
        """The new versions, or None if the form has errors. What is not saved is kept as drafts."""
        is_clear = self.is_valid() and self._screen_changes()
        edits, note = self._edits(), self.cleaned_data.get("note", "")
        try:
            if is_clear and not self.waits_because:
                return save_edits(self.agent, edits, note)
            if is_clear:
                check_fresh(self.agent, changed_only(self.agent, edits))
                keep_drafts(self.agent, edits, Draft.State.WAITING, note)
                return []
        except StaleEdit as stale:
            self._explain(stale)
        keep_drafts(self.agent, edits, Draft.State.REFUSED, note)
        return None

    def _screen_changes(self) -> bool:
        assert self.agent.owner
        changed = changed_only(self.agent, self._edits())
        submissions = {
            name: submission(text.key, changed[text.key].body)
            for name, text in self.texts.items()
            if text.key in changed and changed[text.key].body not in stock_texts()
        }
        return self.screen(self.agent.owner, submissions)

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
