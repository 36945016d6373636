"""Agents' row locks, for use in a transaction. docs/developers/architecture.md gives the order."""

from collections.abc import Iterable

from accounts.locks import Closed, lock_for_share
from agents.models import Agent


def lock_agents(ids: Iterable[int]) -> list[Agent]:
    """Lock the agents in order of id, and return afresh those that are not deleted."""
    locked = Agent.objects.select_for_update(no_key=True).filter(pk__in=list(ids), closed_at=None)
    return list(locked.order_by("pk"))


def lock_agent(agent: Agent) -> None:
    """Lock the agent's row. Raises Closed."""
    if not lock_agents([agent.pk]):
        raise Closed


def lock_agents_for_share(agents: Iterable[Agent]) -> list[Agent]:
    """Keep the agents from being erased until the commit, and return those not deleted."""
    agents = list(agents)
    kept = lock_for_share(Agent, (agent.pk for agent in agents))
    return [agent for agent in agents if agent.pk in kept]
