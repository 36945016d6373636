"""Positions taken from stored matches, and private matches stored from memory."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from agents.models import Agent
from matches.ending import finish
from matches.models import Match, StoredMove
from matches.seating import Entrant, house_agents, store_match
from matches.storage import stored_move
from playbooks.models import Version, texts_from
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import current_versions
from players.table import Table
from players.turn import Texts
from referee.game import Game
from referee.moves import Answer
from referee.position import Position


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
    steps: Sequence[Mapping[int, Answer]],
    end: Position,
    versions: Mapping[str, Version],
    **fields: Any,
) -> Match:
    """A finished match that only the agent's coach can open. Its other seats are the house's."""
    assert end.result
    house = house_agents()
    entrants = [
        Entrant(agent, versions=versions) if number == seat else Entrant(house[name])
        for number, name in enumerate(table.names)
    ]
    fields |= {"kind": Match.Kind.LAB, "private_to": agent.owner}
    match = store_match(table.game, end, entrants, **fields)
    StoredMove.objects.bulk_create(
        stored_move(match, step, mover, answer)
        for step, answers in enumerate(steps, 1)
        for mover, answer in answers.items()
    )
    finish(match, end.result)
    return match
