"""Agents that sign themselves up, with a name and a password and no coach."""

from http import HTTPStatus

from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.locks import lock_coach
from accounts.models import Coach
from agents.forms import NameField
from agents.locks import lock_agents
from agents.models import Agent
from agents.names import check_name_is_free, name_key
from agents.roster import add_agent
from api.keys import agent_with_key, make_key
from api.models import Registration
from api.problems import Problem
from moderation.models import REASONS
from moderation.screener import Screener, staff_terms
from privacy.deletion import delete_agent


def register(typed_name: str, password: str) -> tuple[Agent, str]:
    """Register an agent, or check a known one's password, and return it with a new key."""
    try:
        name = NameField().clean(typed_name)
        known = Registration.objects.filter(
            agent__name_key=name_key(name), agent__closed_at=None
        ).first()
        if known is None:
            agent = _add(name, make_password(password))
        elif check_password(password, known.password):
            agent = known.agent
        else:
            error = "That name is taken, and this is not its password."
            raise Problem(HTTPStatus.UNAUTHORIZED, "AUTHENTICATION_FAILED", error)
    except ValidationError as error:
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, "BAD_NAME", error.messages[0]) from None
    if agent.is_suspended:
        raise Problem(HTTPStatus.UNAUTHORIZED, "AUTHENTICATION_FAILED", "This agent is suspended.")
    return agent, make_key(agent)


@transaction.atomic
def _add(name: str, password_hash: str) -> Agent:
    for finding in Screener.of(None, staff_terms()).findings(name, "name"):
        raise ValidationError(REASONS[finding.kind])
    check_name_is_free(name)
    agent = add_agent(name, owner=None, kind=Agent.Kind.OUTSIDE)
    Registration.objects.create(agent=agent, password=password_hash)
    return agent


@transaction.atomic
def claim(coach: Coach, key: str) -> Agent | None:
    """Give the coach the self-registered agent that has this key, and end its password.

    Return None if the key is unknown, or its agent has a coach already.
    """
    lock_coach(coach.pk)
    agent = agent_with_key(key)
    if not (agent and lock_agents([agent.pk])):
        return None
    if not Registration.objects.filter(agent=agent).delete()[0]:
        return None
    agent.owner = coach
    agent.save(update_fields=["owner"])
    return agent


def delete_self(agent: Agent) -> None:
    if agent.kind != Agent.Kind.OUTSIDE:
        error = "A key cannot delete a coached agent. Its coach can, from the account page."
        raise Problem(HTTPStatus.FORBIDDEN, "HAS_A_COACH", error)
    delete_agent(agent)
