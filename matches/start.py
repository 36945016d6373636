"""From a click on Play to a stored match and a nudge to the workers."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction

from accounts.allowance import charge_match
from accounts.models import Allowance
from agents.models import Agent
from calls.budget import check_budget
from calls.models import Lane
from matches.models import Match, Seat
from matches.nudge import nudge
from matches.storage import store_events
from matches.tasks import play_match
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import newest_versions
from players.house import draw_opponents
from referee.chance import fresh_seed
from referee.game import Game
from referee.position import Position


def running_match(agent: Agent) -> Match | None:
    seat = agent.seats.filter(busy=True).select_related("match").first()
    return seat.match if seat else None


@transaction.atomic
def start_or_rejoin(agent: Agent, game: Game, seed: int | None = None) -> Match:
    """A new match against the house, unless the agent is in one.

    Raises AllowanceSpent or BudgetSpent.
    """
    # The second of two clicks waits here, and then finds the first one's match.
    Agent.objects.select_for_update(no_key=True).get(pk=agent.pk)
    if match := running_match(agent):
        return match
    assert agent.owner
    check_budget(Lane.PLAY)
    charge = charge_match(agent.owner)
    opening = game.opening(fresh_seed() if seed is None else seed)
    house = {each.name: each for each in Agent.objects.filter(kind=Agent.Kind.HOUSE)}
    names = draw_opponents(game, opening.chance, len(opening.seats) - 1)
    match = _store(game, opening, [agent, *(house[name] for name in names)], charge)
    nudge(play_match.name, match.pk)
    return match


def _store(game: Game, opening: Position, agents: Sequence[Agent], charge: Allowance) -> Match:
    match = Match.objects.create(
        game_key=game.key,
        rules_version=game.rules.version,
        seed=str(opening.chance.seed),
        setup=opening.setup,
        model=settings.ENGINE.model_name,
    )
    versions = newest_versions(agents)
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            name=agent.name,
            engine=settings.ENGINE.key,
            agent=agent,
            persona=versions[agent.pk, PERSONA.key],
            general=versions[agent.pk, GENERAL.key],
            playbook=versions[agent.pk, game.key],
            charge=None if agent.is_house else charge,
            busy=not agent.is_house,
        )
        for number, agent in enumerate(agents)
    )
    store_events(match, opening)
    return match
