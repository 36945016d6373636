"""Storing a new match and its seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from accounts.allowance import Charge
from accounts.models import Coach
from agents.models import Agent
from matches.match_request import MatchRequest
from matches.models import OUTSIDE, PERSON, Match, Seat
from matches.storage import store_events
from playbooks.models import Version
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import newest_versions
from players.house import seat_house_agents
from referee.game import Game
from referee.position import Position


@dataclass(frozen=True)
class Entrant:
    agent: Agent
    charge: Charge | None = None
    busy: bool = False
    """Whether the agent may start no other match until it is done with this one."""
    is_outside: bool = False
    versions: Mapping[str, Version] = field(default_factory=dict)
    """The versions to play in place of the agent's newest, by text."""
    request: MatchRequest | None = None

    @property
    def name(self) -> str:
        return self.agent.name


@dataclass(frozen=True)
class Person:
    """A coach who plays a seat in the browser, under a name that has been screened."""

    coach: Coach
    name: str
    charge: Charge | None = None


def house_agents() -> dict[str, Agent]:
    return {agent.name: agent for agent in Agent.objects.filter(kind=Agent.Kind.HOUSE)}


def fill_with_house(
    game: Game,
    opening: Position,
    placed: Mapping[int, Entrant | Person],
    house: Mapping[str, Agent],
) -> list[Entrant | Person]:
    """Return an entrant for every seat, with house agents drawn by the seed in the free ones."""
    names = seat_house_agents(game, opening, {n: each.name for n, each in placed.items()})
    return [placed.get(seat) or Entrant(house[name]) for seat, name in enumerate(names)]


def store_match(
    game: Game, opening: Position, entrants: Sequence[Entrant | Person], **fields: Any
) -> Match:
    """Store a match at its opening, pinning each agent's versions. Call it in a transaction."""
    match = Match.objects.create(
        game_key=game.key,
        rules_version=game.rules.version,
        seed=str(opening.chance.seed),
        setup=opening.setup,
        model=settings.ENGINE.model_name,
        **fields,
    )
    texts = {"persona": PERSONA.key, "general": GENERAL.key, "playbook": game.key}
    agents = [each for each in entrants if isinstance(each, Entrant)]
    unpinned = [each.agent for each in agents if len(each.versions) < len(texts)]
    newest = newest_versions(unpinned, texts.values()) if unpinned else {}

    def player(entrant: Entrant | Person) -> dict[str, Any]:
        if isinstance(entrant, Person):
            return {"engine": PERSON, "coach": entrant.coach, "busy": True}
        return {
            "engine": OUTSIDE if entrant.is_outside else settings.ENGINE.key,
            "agent": entrant.agent,
            "busy": entrant.busy,
            "request": entrant.request.as_fields() if entrant.request else None,
            **{
                column: entrant.versions.get(text) or newest.get((entrant.agent.pk, text))
                for column, text in texts.items()
                if not entrant.is_outside
            },
        }

    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            name=entrant.name,
            charge=entrant.charge.row if entrant.charge else None,
            cost=entrant.charge.amount if entrant.charge else 0,
            **player(entrant),
        )
        for number, entrant in enumerate(entrants)
    )
    store_events(match, opening)
    return match
