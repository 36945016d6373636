"""What a student gives the organiser: a playbook, and a reflection."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from agents.locks import lock_agent
from agents.models import Agent
from competitions.assignments.locks import lock_assignment
from competitions.assignments.models import Work
from playbooks.models import Version
from playbooks.versions import current_versions


class NotHandedIn(Exception):
    """The message says why, to the student."""


def to_hand_in(work: Work, agent: Agent) -> list[Version]:
    current = current_versions(agent)
    return [current[text] for text in work.assignment.texts if text in current]


@transaction.atomic
def hand_in(work: Work, agent: Agent, seen: Collection[str]) -> None:
    """Pin the agent's texts, if they are the versions whose ids the student was shown."""
    assignment = lock_assignment(work.assignment)
    lock_agent(agent)
    if assignment.is_due:
        raise NotHandedIn("It was not handed in, because the due date has passed.")
    versions = to_hand_in(work, agent)
    if {str(version.pk) for version in versions} != set(seen):
        raise NotHandedIn("It was not handed in, because you saved a change. Read it again below.")
    work.hand_in.set(versions)
    work.agent, work.handed_in_at = agent, timezone.now()
    work.save(update_fields=["agent", "handed_in_at"])


def reflect(work: Work, reflection: str) -> None:
    if reflection != work.reflection:
        now = timezone.now()
        Work.objects.filter(pk=work.pk).update(
            reflection=reflection,
            reflected_at=now,
            first_reflected_at=work.first_reflected_at or now,
        )
