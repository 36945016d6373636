from django.db import transaction

from agents.models import Agent
from agents.roster import add_agent
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import add_version, current_versions, readings_of, save_texts
from players.house import GENERAL_PLAYBOOK, PERSONAS
from referee.catalog import all_games


@transaction.atomic
def add_house_agents() -> None:
    """Safe to repeat. A house text that has changed, or reads differently, gets a new version."""
    existing = {agent.name: agent for agent in Agent.objects.filter(kind=Agent.Kind.HOUSE)}
    for name, persona in PERSONAS.items():
        agent = existing.get(name) or add_agent(name, owner=None, kind=Agent.Kind.HOUSE)
        playbooks = {
            g.key: g.house_playbooks[name] for g in all_games() if name in g.house_playbooks
        }
        save_texts(agent, {PERSONA.key: persona, GENERAL.key: GENERAL_PLAYBOOK, **playbooks})
        for text, version in current_versions(agent).items():
            if (version.readings or {}) != (readings := readings_of(text, version.body)):
                add_version(agent, text, version.body, version, "", readings)
