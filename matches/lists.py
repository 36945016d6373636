"""Lists of matches, newest first, in a fixed number of queries."""

from django.db.models import OuterRef, QuerySet, Subquery

from agents.models import Agent
from matches.models import Match, MatchQuerySet, Seat


def live_matches() -> QuerySet[Match]:
    return _listed().running()


def finished_matches() -> QuerySet[Match]:
    return _listed().finished()


def seats_of(agent: Agent, *, for_owner: bool = False) -> QuerySet[Seat]:
    """Return the agent's seats. Only its owner sees those in a private club or table."""
    shown = Match.objects.recorded().unsealed() if for_owner else Match.objects.public()
    # Given a join, PostgreSQL walks back through every match since the agent last played.
    public = Subquery(shown.filter(pk=OuterRef("match_id")).values("pk"))
    return (
        agent.seats.alias(public=public)
        .filter(public__isnull=False)
        .order_by("-match_id")
        .select_related("playbook")
        .defer("playbook__body", "playbook__note")
        .prefetch_related("match__seats")
    )


def _listed() -> MatchQuerySet:
    return Match.objects.public().order_by("-pk").prefetch_related("seats__agent")
