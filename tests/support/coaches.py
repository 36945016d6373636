"""Coaches and agents, made by the same functions that the pages use."""

from django.conf import settings
from django.test import Client

from accounts.coaches import find_or_add_coach
from accounts.models import Coach
from agents.models import Agent
from agents.roster import add_agent
from playbooks.versions import save_texts
from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from referee.catalog import all_games

CSRF_TOKEN = "c" * 32


def make_agent(name: str, email: str, **texts: str) -> Agent:
    agent = add_agent(name, owner=find_or_add_coach(email)[0])
    starters = {game.key: game.starter_playbook for game in all_games()}
    starters |= {"persona": PERSONA_TEMPLATES["Survivor"], "general": GENERAL_PLAYBOOK}
    save_texts(agent, starters | texts)
    return agent


def client_of(coach: Coach) -> Client:
    client = Client()
    client.force_login(coach)
    return client


def cookies_of(coach: Coach) -> dict[str, str]:
    """Those of a browser that is signed in. It must send CSRF_TOKEN with each POST."""
    session = client_of(coach).cookies[settings.SESSION_COOKIE_NAME].value
    return {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: CSRF_TOKEN}
