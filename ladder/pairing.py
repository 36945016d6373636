"""Who may meet whom in a ranked match."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Abs, Coalesce

from agents.models import Agent
from ladder.seasons import current_ratings
from ladder.tables import NEAREST, choose
from matches.models import Match, Seat
from referee.game import Game

RECENT_MATCHES = 3


def able_to_play() -> QuerySet[Agent]:
    """Coached agents whose coach is in good standing, and has room for them on the plan."""
    older = Count(
        "owner__agents",
        filter=Q(owner__agents__pk__lt=F("pk"), owner__agents__kind=Agent.Kind.COACHED),
    )
    coached = Agent.objects.filter(kind=Agent.Kind.COACHED, owner__is_active=True)
    return coached.alias(older=older).filter(older__lt=F("owner__plan__agents"))


def opponents_for(agent: Agent, game: Game, count: int) -> list[Agent]:
    """Up to `count` agents of near rating that have opted in."""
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
