"""The texts that lab work plays with, and the private matches that it stores."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from agents.models import Agent
from matches.models import Match
from matches.seating import Entrant, house_agents, store_match
from matches.storage import store_playthrough
from playbooks.models import Version, texts_from
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import current_versions
from players.table import Playthrough, Table
from players.turn import Texts
from referee.game import Game


def current_texts(agent: Agent, game: Game) -> Texts:
    return texts_of(current_versions(agent), game)


def texts_of(versions: Mapping[str, Version], game: Game) -> Texts:
    return texts_from(*(versions[text] for text in (PERSONA.key, GENERAL.key, game.key)))


def can_be_replayed(match: Match) -> bool:
    return match.is_finished and match.rules_version == match.game.rules.version


@transaction.atomic
def store_lab_match(
    agent: Agent,
    seat: int,
    table: Table,
    played: Playthrough,
    versions: Mapping[str, Version],
    **fields: Any,
) -> Match:
    """Store a finished match that only the agent's coach can open, against house agents."""
    house = house_agents()
    entrants = [
        Entrant(agent, versions=versions) if number == seat else Entrant(house[name])
        for number, name in enumerate(table.names)
    ]
    fields |= {"kind": Match.Kind.LAB, "private_to": agent.owner}
    match = store_match(table.game, played.start, entrants, **fields)
    store_playthrough(match, played)
    return match
