"""The form in which a coach edits the three texts for one game."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.db import transaction
from django.http import QueryDict

from agents.locks import lock_agent
from agents.models import Agent
from moderation.forms import ScreenedForm
from playbooks.differences import Run, word_differences
from playbooks.drafts import (
    DRAFT_LIMIT,
    advance_tab,
    discard,
    keep_drafts,
    last_kept_at,
    replace_drafts,
    submission,
)
from playbooks.fields import KeyField, TextField, clean_text, hidden_number
from playbooks.models import NOTE_LIMIT, Draft, Version, fingerprint
from playbooks.panes import DraftChoice, Pane
from playbooks.stock import stock_texts
from playbooks.suggested_edits import DoesNotFit, Splice, splice_between, splice_for
from playbooks.texts import GENERAL, PERSONA, playbook_of
from playbooks.versions import (
    Edit,
    StaleEdit,
    add_note,
    changed_only,
    check_not_stale,
    current_versions,
    save_edits,
    warm_reader_cache,
)
from players.turn import Texts
from referee.game import Game


@dataclass(frozen=True)
class Suggestion:
    old: str
    new: str
    undo: str = ""
    """What the button that rejects it sends. It is empty if the edit was not made."""
    why_not: str = ""


class EditorForm(ScreenedForm):
    note = forms.CharField(
        required=False,
        max_length=NOTE_LIMIT,
        label="What did you change? (optional)",
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    tab = KeyField()
    sequence = hidden_number()

    def __init__(
        self, agent: Agent, game: Game, data: QueryDict | None = None, show: str = "", tab: str = ""
    ) -> None:
        """Build the form. With no data, `show` and `tab` choose the drafts that it opens with."""
        super().__init__(None if data is None else data.copy())
        self.agent = agent
        self.typing_key = f"{agent.pk}:{game.key}"
        self.suggestion: Suggestion | None = None
        self.noted: Version | None = None
        """The version that took the note of a save which changed no text."""
        self.texts = {"playbook": playbook_of(game), "general": GENERAL, "persona": PERSONA}
        self.current = current_versions(agent)
        self.choices: dict[str, DraftChoice] = {}
        self.overwrites: dict[str, list[Run]] = {}
        for name, text in self.texts.items():
            self.fields[name] = TextField(
                limit=text.limit,
                rows=16 if name == "playbook" else 6,
                label=text.title,
                help_text=text.purpose,
            )
            self.fields[f"{name}_version"] = hidden_number()
            self.fields[f"{name}_opened"] = KeyField()
            self.fields[f"{name}_follows"] = KeyField()
        if data is None:
            self._open(show, tab)

    def _open(self, show: str, tab: str) -> None:
        self.drawn_at = last_kept_at(self.agent)
        sent = self.agent.editor_tabs.filter(key=tab).first()
        for name, text in self.texts.items():
            self.choices[name] = DraftChoice.of(self.current[text.key], show, tab)
            self.initial.update(_fields_of(name, self.choices[name].edit))
        notes = (each.shown.note for each in self.choices.values() if each.shown)
        self.initial["note"] = sent.note if sent else next(filter(None, notes), "")

    def panes(self) -> Iterator[Pane]:
        for name, text in self.texts.items():
            choice, overwrites = self.choices.get(name), self.overwrites.get(name, [])
            is_draft = bool(choice and choice.shown)
            yield Pane(text, self[name], self.current[text.key], is_draft, overwrites, choice)

    def is_too_long_to_keep(self) -> bool:
        return self.is_bound and any(len(e.body) > DRAFT_LIMIT for e in self._edits().values())

    def suggest(self, line: str, instead_of: str = "") -> None:
        """Make a suggested edit in the playbook as shown, unsaved, or record why it cannot be."""
        if self.is_bound or not (line or instead_of):
            return
        try:
            splice = splice_for(instead_of, line, self.initial["playbook"])
        except DoesNotFit as reason:
            self.suggestion = Suggestion(instead_of, line, why_not=str(reason))
        else:
            self.initial["playbook"] = splice.made_in(self.initial["playbook"])
            self.suggestion = Suggestion(instead_of, line, undo=signing.dumps(astuple(splice)))

    def suggest_playbook(self, edited: str) -> None:
        """Show this playbook in place of the one shown, unsaved, as one edit of whole lines."""
        if self.is_bound:
            return
        body, self.initial["playbook"] = self.initial["playbook"], edited
        old, new = body.splitlines(), edited.splitlines()
        removed = "\n".join(line.removeprefix("- ") for line in old if line and line not in new)
        added = "\n".join(line.removeprefix("- ") for line in new if line and line not in old)
        if removed or added:
            undo = signing.dumps(astuple(splice_between(body, edited)))
            self.suggestion = Suggestion(removed, added, undo)

    def reject_suggestion(self, undo: str) -> None:
        """Undo a suggested edit in the playbook as typed. Raises DoesNotFit."""
        try:
            splice = Splice(*signing.loads(undo))
        except signing.BadSignature:
            raise DoesNotFit("That page was out of date, so nothing was undone.") from None
        self._put({"playbook": splice.undone_in(clean_text(self.data.get("playbook", "")))})

    @transaction.atomic
    def keep(self) -> bool:
        """Keep what was typed as drafts. Return False if the tab has sent the same or newer."""
        lock_agent(self.agent)
        is_new = self._advance_tab(self._note())
        if is_new:
            keep_drafts(self.agent, self._edits(), Draft.State.REFUSED, self._note())
        return is_new

    def arrived_after_drawing(self) -> bool:
        """Whether the page that delivers these words for another tab was drawn without them."""
        try:
            drawn_at = forms.DateTimeField().clean(self.data.get("drawn_at"))
        except forms.ValidationError:
            return False
        return self.agent.editor_tabs.filter(key=self._hidden("tab"), kept_at__gt=drawn_at).exists()

    def discard(self, which: str) -> None:
        """Discard the draft in the field of that name, or else the one with that fingerprint."""
        edits = self._edits()
        fingerprints = [which]
        if (text := self.texts.get(which)) and (edit := edits.get(text.key)):
            fingerprints = [edit.opened, fingerprint(text.key, edit.body)]
        discard(self.agent, edits, fingerprints)

    def try_out(self, saved: Texts) -> Texts | None:
        """Keep the typed texts as drafts and return them, or None if the form has errors."""
        self.keep()
        is_clear = self.is_valid() and self._screen_changes()
        if self.waits_because:
            self.add_error("playbook", f"{self.waits_because} Unchecked text cannot play.")
        elif is_clear:
            typed = {name: self.cleaned_data[name] for name in self.texts if name in self.data}
            return replace(saved, **typed)
        self.reopen()
        return None

    def save(self) -> list[Version] | None:
        """Save the changed texts and return their versions, or None if the form has errors.

        Whatever is not saved is kept as drafts.
        """
        try:
            if self.is_valid() and self._screen_changes():
                changed = changed_only(self.agent, self._edits())
                warm_reader_cache({text: edit.body for text, edit in changed.items()})
                return self._save_or_wait()
            stale = []
        except StaleEdit as error:
            stale = error.newer
        except forms.ValidationError as error:
            stale = []
            self.add_error("note", error)
        self.keep()
        self.reopen()
        for newer in stale:
            self._explain(newer)
        return None

    @transaction.atomic
    def _save_or_wait(self) -> list[Version]:
        lock_agent(self.agent)
        edits, note = self._edits(), self._note()
        if not self._advance_tab(note if self.waits_because else ""):
            # The coach typed on during the check, and those later words must stay.
            edits = {text: replace(edit, tab="") for text, edit in edits.items()}
        if self.waits_because:
            check_not_stale(self.agent, changed_only(self.agent, edits))
            keep_drafts(self.agent, edits, Draft.State.WAITING, note)
            return []
        replace_drafts(self.agent, edits)
        saved = save_edits(self.agent, edits, note)
        if note and edits and not saved:
            self.noted = add_note(self.agent, list(edits), note)
        return saved

    def reopen(self) -> None:
        """Prepare a submitted form to be shown again, over the drafts that it has just kept."""
        self.drawn_at, self.current = last_kept_at(self.agent), current_versions(self.agent)
        changed = changed_only(self.agent, edits := self._edits())
        for name, text in self.texts.items():
            version = self.current[text.key]
            if edit := changed.get(text.key):
                if len(edit.body) <= DRAFT_LIMIT:
                    edit = replace(edit, opened=fingerprint(text.key, edit.body))
            else:
                sent = edits.get(text.key, Edit("", 0))
                edit = replace(sent, body=version.body, based_on=version.number)
            as_typed = {name: self.data[name]} if text.key in changed else {}
            self._put(_fields_of(name, edit) | as_typed)
            choice = DraftChoice.of(version, show=fingerprint(text.key, edit.body))
            # Words that could not be kept must not be taken for another draft.
            is_shown = choice.edit.body == edit.body
            self.choices[name] = (
                choice if is_shown else DraftChoice.of(version, choice.version_fingerprint)
            )

    def _explain(self, newer: Version) -> None:
        name = next(name for name, text in self.texts.items() if text.key == newer.text)
        self.overwrites[name] = word_differences(newer.body, self.cleaned_data[name])
        self.add_error(
            name,
            f"Version {newer.number} was saved somewhere else while you were writing, so "
            "nothing was saved. Your words are still here: save again to replace it.",
        )
        # The coach has now been shown that version, so the next save is not stale.
        self._put({f"{name}_version": newer.number})

    def _screen_changes(self) -> bool:
        assert self.agent.owner
        changed = changed_only(self.agent, self._edits())
        submissions = {
            name: submission(text.key, changed[text.key].body)
            for name, text in self.texts.items()
            if text.key in changed and changed[text.key].body not in stock_texts()
        }
        return self.screen(self.agent.owner, submissions)

    def _advance_tab(self, note: str) -> bool:
        tab, sequence = self._hidden("tab"), self._hidden("sequence")
        return not (tab and sequence) or advance_tab(self.agent, tab, sequence, note)

    def _edits(self) -> dict[str, Edit]:
        return {
            text.key: Edit(
                clean_text(self.data[name]),
                self._hidden(f"{name}_version") or 0,
                self._hidden(f"{name}_opened"),
                self._hidden(f"{name}_follows"),
                self._hidden("tab"),
            )
            for name, text in self.texts.items()
            if name in self.data
        }

    def _note(self) -> str:
        return clean_text(self.data.get("note", "")).strip()[:NOTE_LIMIT]

    def _hidden(self, name: str) -> Any:
        """Return a hidden field's value, whatever is wrong with the rest of the form."""
        try:
            return self.fields[name].clean(self.data.get(name))
        except forms.ValidationError:
            return ""

    def _put(self, values: dict[str, Any]) -> None:
        data: Any = self.data
        for name, value in values.items():
            data[name] = value


def _fields_of(name: str, edit: Edit) -> dict[str, Any]:
    return {
        name: edit.body,
        f"{name}_version": edit.based_on,
        f"{name}_opened": edit.opened,
        f"{name}_follows": edit.follows,
    }
