"""Download my data, and delete my account: each package's part, put together."""

from django.db import transaction

from accounts import rights as accounts
from accounts.models import Coach
from agents.models import Agent
from coaching import rights as coaching
from ladder import rights as ladder
from matches import rights as matches
from moderation import rights as moderation
from playbooks import rights as playbooks
from referee.shapes import JsonObject

EXPORTS = (
    accounts.export,
    playbooks.export,
    matches.export,
    moderation.export,
    coaching.export,
    ladder.export,
)


def export(coach: Coach) -> JsonObject:
    return {key: value for part in EXPORTS for key, value in part(coach).items()}


@transaction.atomic
def delete_account(coach: Coach) -> None:
    # Locked, so that no match can start between here and the end.
    for agent in coach.agents.select_for_update():
        forget_agent(agent)
    moderation.forget(coach)
    accounts.forget(coach)


def forget_agent(agent: Agent) -> None:
    """Clears the agent out of what will outlive it."""
    coaching.forget(agent)
    matches.forget(agent, playbooks.own_phrases(agent))
