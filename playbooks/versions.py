"""Reading and saving versions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import OuterRef, Subquery

from agents.locks import lock_agent
from agents.models import Agent
from playbooks.models import Draft, Version
from playbooks.texts import all_texts


@dataclass(frozen=True)
class Edit:
    body: str
    based_on: int
    """The number of the version that the coach was looking at."""


class StaleEdit(Exception):
    def __init__(self, newer: list[Version]) -> None:
        self.newer = newer


def newest_versions(
    agents: Iterable[Agent], texts: Iterable[str]
) -> dict[tuple[int, str], Version]:
    """By agent's id and text."""
    same_text = Version.objects.filter(agent=OuterRef("agent"), text=OuterRef("text"))
    newest = Subquery(same_text.order_by("-number").values("number")[:1])
    versions = Version.objects.filter(agent__in=agents, text__in=texts, number=newest)
    return {(version.agent_id, version.text): version for version in versions}


def current_versions(agent: Agent) -> dict[str, Version]:
    return {text: version for (_, text), version in newest_versions([agent], all_texts()).items()}


@transaction.atomic
def save_texts(agent: Agent, bodies: Mapping[str, str], note: str = "") -> list[Version]:
    """Gives each text that changed its next number."""
    lock_agent(agent)
    current = current_versions(agent)
    return [
        agent.versions.create(
            text=text,
            number=current[text].number + 1 if text in current else 1,
            body=body,
            note=note,
        )
        for text, body in bodies.items()
        if text not in current or body != current[text].body
    ]


@transaction.atomic
def save_edits(agent: Agent, edits: Mapping[str, Edit], note: str = "") -> list[Version]:
    """Saves all or nothing. Raises StaleEdit rather than overwrite what the coach has not seen."""
    lock_agent(agent)
    changed = changed_only(agent, edits)
    check_fresh(agent, changed)
    Draft.objects.filter(agent=agent, text__in=edits).delete()
    return save_texts(agent, {text: edit.body for text, edit in changed.items()}, note)


def check_fresh(agent: Agent, changed: Mapping[str, Edit]) -> None:
    newer = [
        version
        for text, version in current_versions(agent).items()
        if text in changed
        and version.number != changed[text].based_on
        and version.body != changed[text].body
    ]
    if newer:
        raise StaleEdit(newer)


def changed_only(agent: Agent, edits: Mapping[str, Edit]) -> dict[str, Edit]:
    """Leaves out each text that is just as the coach found it, whatever was saved since."""
    return {
        text: edit
        for text, edit in edits.items()
        if not agent.versions.filter(text=text, number=edit.based_on, body=edit.body).exists()
    }


def restore(version: Version) -> list[Version]:
    note = f"Restored version {version.number}"
    return save_texts(version.agent, {version.text: version.body}, note)
