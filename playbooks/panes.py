"""Which words the editor shows for a text, and which it offers beside them."""

from dataclasses import dataclass
from typing import Self

from django import forms

from playbooks.differences import Run, word_differences
from playbooks.drafts import MOST_DRAFTS_A_TEXT, edit_of
from playbooks.models import Draft, Version, fingerprint
from playbooks.texts import Text
from playbooks.versions import Edit, changed_only


@dataclass(frozen=True)
class DraftChoice:
    """A text's current version and its drafts, the newest first."""

    version: Version
    shown: Draft | None
    others: list[Draft]
    is_behind: bool
    """A version was saved after the shown draft was begun."""

    @classmethod
    def of(cls, version: Version, show: str = "", tab: str = "") -> Self:
        """Choose the words to show: those with the fingerprint `show`, the tab's, or the newest.

        A tab with no draft of its own was showing the version, or a draft that waits.
        """
        agent, text = version.agent, version.text
        based_on = {
            draft: changed[text].based_on
            for draft in agent.drafts.filter(text=text).exclude(body=version.body).order_by("-pk")
            if (changed := changed_only(agent, {text: edit_of(draft)}))
        }
        offered = [draft for draft in based_on if draft.state != Draft.State.REPLACED]
        live = [d for d in offered if based_on[d] == version.number or d.kept_at > version.saved_at]
        wanted = [
            *(draft for draft in (*offered, *based_on) if draft.fingerprint == show),
            *([None] if fingerprint(text, version.body) == show else []),
            *(draft for draft in based_on if tab and draft.tab == tab),
            *(draft for draft in live if not tab or draft.is_waiting),
        ]
        shown = next(iter(wanted), None)
        others = [draft for draft in offered if not shown or draft.body != shown.body]
        return cls(version, shown, others, bool(shown and based_on[shown] != version.number))

    @property
    def edit(self) -> Edit:
        """What the form sends if the coach types nothing."""
        return edit_of(self.shown) if self.shown else Edit(self.version.body, self.version.number)

    @property
    def version_fingerprint(self) -> str:
        return fingerprint(self.version.text, self.version.body)

    @property
    def is_full(self) -> bool:
        return len(self.others) + bool(self.shown) >= MOST_DRAFTS_A_TEXT

    def others_compared(self) -> list[tuple[Draft, list[Run]]]:
        return [(draft, word_differences(self.edit.body, draft.body)) for draft in self.others]


@dataclass(frozen=True)
class Pane:
    text: Text
    field: forms.BoundField
    version: Version
    is_draft: bool
    overwrites: list[Run]
    """What saving again would change in a version from another tab."""
    choice: DraftChoice | None = None
