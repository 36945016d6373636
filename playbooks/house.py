from django.db import transaction

from agents.models import Agent
from agents.roster import add_agent
from playbooks.models import Version
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import add_versions, current_versions, games_reading, readings_of
from players.house import GENERAL_PLAYBOOK, PERSONAS
from referee.catalog import all_games


def add_house_agents() -> None:
    """Add missing house agents, and a version of each house text that changed or is unread."""
    existing = {agent.name: agent for agent in Agent.objects.filter(kind=Agent.Kind.HOUSE)}
    for name in PERSONAS:
        agent = existing.get(name)
        current = current_versions(agent) if agent else {}
        # Read first, since a transaction must not stand idle.
        new = [
            (text, body, readings_of(text, body))
            for text, body in _texts_of(name).items()
            if not _is_up_to_date(current.get(text), body)
        ]
        with transaction.atomic():
            agent = agent or add_agent(name, owner=None, kind=Agent.Kind.HOUSE)
            add_versions(agent, new, current)


def _is_up_to_date(version: Version | None, body: str) -> bool:
    if version is None or version.body != body:
        return False
    return all(version.reading_for(game.key) is not None for game in games_reading(version.text))


def _texts_of(name: str) -> dict[str, str]:
    playbooks = {g.key: g.house_playbooks[name] for g in all_games() if name in g.house_playbooks}
    return {PERSONA.key: PERSONAS[name], GENERAL.key: GENERAL_PLAYBOOK, **playbooks}
