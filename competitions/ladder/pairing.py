"""Who may meet whom in a ranked match."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Abs, Coalesce

from agents.models import Agent
from agents.roster import able_to_play
from competitions.ladder.seasons import current_ratings
from competitions.ladder.tables import NEAREST, choose
from matches.models import Match, Seat
from referee.game import Game

RECENT_MATCHES = 3


def opponents_for(agent: Agent, game: Game, count: int) -> list[Agent]:
    """Return up to `count` agents of near rating that have opted in."""
    ratings = current_ratings(game)
    own = ratings.filter(agent=agent).values_list("mu", flat=True).first() or 0.0
    theirs = Coalesce(Subquery(ratings.filter(agent=OuterRef("pk")).values("mu")), 0.0)
    willing = able_to_play().filter(Q(entry__takes_all_comers=True) | Q(entry__autoplay=True))
    nearest = willing.exclude(owner=agent.owner_id).order_by(Abs(theirs - own), "-pk")[:NEAREST]
    ranked = agent.seats.filter(match__kind=Match.Kind.RANKED, match__game_key=game.key)
    recent = list(ranked.order_by("-match_id").values_list("match_id", flat=True)[:RECENT_MATCHES])
    return choose(agent, list(nearest), count, who_met_whom(recent)[agent.pk])


def who_met_whom(matches: Iterable[int]) -> defaultdict[int, set[int]]:
    tables = defaultdict(set)
    for match_id, agent_id in Seat.objects.filter(match__in=matches).values_list("match", "agent"):
        tables[match_id].add(agent_id)
    met: defaultdict[int, set[int]] = defaultdict(set)
    for table in tables.values():
        for agent_id in table:
            met[agent_id] |= table
    return met
