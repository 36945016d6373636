from django.db import transaction

from agents.models import Agent
from agents.roster import add_agent
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import add_version, current_versions, readings_of
from players.house import GENERAL_PLAYBOOK, PERSONAS
from referee.catalog import all_games


def add_house_agents() -> None:
    """Safe to repeat. A house text that has changed, or reads differently, gets a new version."""
    # Read first: that takes a second or two, and a transaction must not stand idle.
    wanted = {
        name: {text: (body, readings_of(text, body)) for text, body in _texts_of(name).items()}
        for name in PERSONAS
    }
    with transaction.atomic():
        existing = {agent.name: agent for agent in Agent.objects.filter(kind=Agent.Kind.HOUSE)}
        for name, texts in wanted.items():
            agent = existing.get(name) or add_agent(name, owner=None, kind=Agent.Kind.HOUSE)
            current = current_versions(agent)
            for text, (body, readings) in texts.items():
                version = current.get(text)
                if not version or (version.body, version.readings or {}) != (body, readings):
                    add_version(agent, text, body, version, "", readings)


def _texts_of(name: str) -> dict[str, str]:
    playbooks = {g.key: g.house_playbooks[name] for g in all_games() if name in g.house_playbooks}
    return {PERSONA.key: PERSONAS[name], GENERAL.key: GENERAL_PLAYBOOK, **playbooks}
