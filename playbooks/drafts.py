"""Drafts: every change to words that are not saved. docs/developers/drafts.md gives the rule."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.locks import Closed
from agents.locks import lock_agent
from agents.models import Agent
from agents.names import check_name_is_free
from agents.roster import save_with_name
from moderation.model_check import NoClearAnswer
from moderation.rules import Field
from moderation.saves import Submission, screen_save
from playbooks.models import Draft, EditorTab
from playbooks.texts import NAME, PERSONA
from playbooks.versions import Edit, StaleEdit, changed_only, save_edits, warm_reader_cache

# Far past every text's limit. Anything longer stays in the form, but is not stored.
DRAFT_LIMIT = 20_000
MOST_DRAFTS_A_TEXT = 10
TAB_LIFETIME = timedelta(days=7)


def submission(text: str, body: str) -> Submission:
    public: dict[str, Field] = {NAME: "name", PERSONA.key: "persona"}
    return Submission(public.get(text, "playbook"), body)


def edit_of(draft: Draft) -> Edit:
    """Return the edit that a form which shows this draft would send."""
    follows = draft.fingerprint if draft.is_waiting else draft.follows
    return Edit(draft.body, draft.based_on, draft.fingerprint, follows)


@transaction.atomic
def keep_drafts(
    agent: Agent, edits: Mapping[str, Edit], state: Draft.State, note: str = ""
) -> None:
    """Store each changed text as a draft, in place of the drafts that it was typed over."""
    lock_agent(agent)
    edits = {text: edit for text, edit in edits.items() if len(edit.body) <= DRAFT_LIMIT}
    is_save = state == Draft.State.WAITING
    replace_drafts(agent, edits, waiting_too=is_save)
    for text, edit in changed_only(agent, edits).items():
        drafts = agent.drafts.filter(text=text)
        waiting = drafts.filter(state=Draft.State.WAITING)
        if agent.versions.filter(text=text, number__gt=edit.based_on, body=edit.body).exists():
            continue
        if is_save:
            # Only one can become the next version, and the dashboard tells of the other.
            waiting.update(state=Draft.State.BLOCKED)
        elif waiting.filter(body=edit.body).exists():
            continue
        _make_room(drafts)
        agent.drafts.create(
            text=text,
            body=edit.body,
            based_on=edit.based_on,
            follows=edit.follows,
            note=note,
            state=state,
            tab=edit.tab,
        )


def replace_drafts(agent: Agent, edits: Mapping[str, Edit], *, waiting_too: bool = True) -> None:
    """Remove just the drafts that these edits were typed over. Needs the agent's lock."""
    for draft in agent.drafts.filter(text__in=edits):
        edit = edits[draft.text]
        if draft.is_waiting and not waiting_too:
            continue
        is_own = draft.tab == edit.tab and (edit.tab or draft.body == edit.body)
        was_seen = draft.fingerprint in (edit.opened, edit.follows)
        if is_own or (was_seen and not draft.tab):
            draft.delete()
        elif was_seen and draft.state != Draft.State.REPLACED:
            # The tab that typed it may still be open, and must find it after a reload.
            draft.state, draft.kept_at = Draft.State.REPLACED, timezone.now()
            draft.save()


def _make_room(drafts: QuerySet[Draft]) -> None:
    """Delete old drafts until one more fits. The editor warns when a text is at the limit."""
    may_go = drafts.exclude(state=Draft.State.WAITING).order_by("pk")
    in_order = sorted(may_go, key=lambda draft: draft.state != Draft.State.REPLACED)
    for draft in in_order[: max(0, drafts.count() + 1 - MOST_DRAFTS_A_TEXT)]:
        draft.delete()


@transaction.atomic
def discard(agent: Agent, texts: Iterable[str], fingerprints: Collection[str]) -> None:
    """Delete drafts by fingerprint, so that one which changed since the coach saw it stays."""
    lock_agent(agent)
    for draft in agent.drafts.filter(text__in=texts):
        if draft.fingerprint in fingerprints:
            draft.delete()


def advance_tab(agent: Agent, key: str, sequence: int, note: str) -> bool:
    """Record a tab's sequence number, or return False if it is not the newest yet seen.

    Needs the agent's lock.
    """
    if agent.editor_tabs.filter(key=key, sequence__gte=sequence).exists():
        return False
    agent.editor_tabs.update_or_create(key=key, defaults={"sequence": sequence, "note": note})
    return True


def last_kept_at(agent: Agent) -> datetime:
    """Return the date of the newest words that can be read now.

    The clock will not do, since words are dated before they are committed.
    """
    return agent.editor_tabs.aggregate(at=Max("kept_at"))["at"] or agent.created_at


def forget_old_tabs() -> None:
    long_ago = timezone.now() - TAB_LIFETIME
    Draft.objects.filter(state=Draft.State.REPLACED, kept_at__lt=long_ago).delete()
    EditorTab.objects.filter(kept_at__lt=long_ago).delete()


def check_waiting(draft: Draft) -> None:
    """Screen a waiting draft, and save it or mark it as blocked. Raises NotCheckedYet."""
    # The coach may have replaced the draft while the model was thinking.
    unchanged = Draft.objects.filter(pk=draft.pk, state=Draft.State.WAITING)
    if not _passes(draft):
        unchanged.update(state=Draft.State.BLOCKED)
        return
    warm_reader_cache({draft.text: draft.body})
    try:
        with suppress(Closed), transaction.atomic():
            lock_agent(draft.agent)
            if unchanged.delete()[0]:
                _save(draft)
    except (StaleEdit, ValidationError):
        unchanged.update(state=Draft.State.BLOCKED)


def _passes(draft: Draft) -> bool:
    assert draft.agent.owner
    try:
        return not screen_save(draft.agent.owner, {draft.text: submission(draft.text, draft.body)})
    except NoClearAnswer:
        # Asking every round would use up the coach's checks for the day.
        return False


def _save(draft: Draft) -> None:
    if draft.text == NAME:
        check_name_is_free(draft.body, besides=draft.agent)
        save_with_name(Agent.objects.get(pk=draft.agent_id), draft.body)
    else:
        edit = Edit(draft.body, draft.based_on, follows=draft.follows)
        save_edits(draft.agent, {draft.text: edit}, draft.note)
