"""Drafts: texts that were refused, or are waiting for the model's check."""

from collections.abc import Mapping
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.locks import Closed
from agents.locks import lock_agent
from agents.models import Agent
from agents.names import check_name_is_free
from agents.roster import give_name
from moderation.model_check import NoClearAnswer
from moderation.rules import Field
from moderation.saves import Submission, screen_save
from playbooks.models import Draft
from playbooks.texts import NAME, PERSONA
from playbooks.versions import Edit, StaleEdit, changed_only, save_edits

# Far past every text's limit. Anything longer stays in the form, but is not stored.
DRAFT_LIMIT = 20_000


def submission(text: str, body: str) -> Submission:
    public: dict[str, Field] = {NAME: "name", PERSONA.key: "persona"}
    return Submission(public.get(text, "playbook"), body)


@transaction.atomic
def keep_drafts(
    agent: Agent, edits: Mapping[str, Edit], state: Draft.State, note: str = ""
) -> None:
    lock_agent(agent)
    changed = changed_only(agent, edits)
    # A text that the coach has put back as it was must not be saved later from an older draft.
    agent.drafts.filter(text__in=edits.keys() - changed.keys()).delete()
    for text, edit in changed.items():
        if len(edit.body) > DRAFT_LIMIT:
            continue
        fields = {"body": edit.body, "based_on": edit.based_on, "state": state, "note": note}
        Draft.objects.update_or_create(agent=agent, text=text, defaults=fields)


def check_waiting(draft: Draft) -> None:
    """Saves the draft if it passes. Raises NotCheckedYet."""
    # The coach may have replaced the draft while the model was thinking.
    unchanged = Draft.objects.filter(pk=draft.pk, body=draft.body, state=Draft.State.WAITING)
    if not _passes(draft):
        unchanged.update(state=Draft.State.BLOCKED)
        return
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
        give_name(Agent.objects.get(pk=draft.agent_id), draft.body)
    else:
        save_edits(draft.agent, {draft.text: Edit(draft.body, draft.based_on)}, draft.note)
