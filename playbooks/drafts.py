from collections.abc import Mapping

from agents.models import Agent
from playbooks.models import Draft
from playbooks.versions import Edit, changed_only

# Far past every text's limit. Anything longer stays in the form, but is not stored.
DRAFT_LIMIT = 20_000


def keep_drafts(agent: Agent, edits: Mapping[str, Edit]) -> None:
    storable = {text: edit for text, edit in edits.items() if len(edit.body) <= DRAFT_LIMIT}
    for text, edit in changed_only(agent, storable).items():
        Draft.objects.update_or_create(
            agent=agent, text=text, defaults={"body": edit.body, "based_on": edit.based_on}
        )
