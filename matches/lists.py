"""Lists of matches, newest first, in a fixed number of queries."""

from django.db.models import OuterRef, QuerySet, Subquery

from agents.models import Agent
from matches.models import Match, MatchQuerySet, Seat


def live_matches() -> QuerySet[Match]:
    return _listed().running()


def finished_matches() -> QuerySet[Match]:
    return _listed().finished()


def seats_of(agent: Agent) -> QuerySet[Seat]:
    # Given a join, PostgreSQL walks back through every match since the agent last played.
    kind = Subquery(Match.objects.filter(pk=OuterRef("match_id")).values("kind"))
    return (
        agent.seats.alias(kind=kind)
        .exclude(kind=Match.Kind.LAB)
        .order_by("-match_id")
        .select_related("playbook")
        .defer("playbook__body", "playbook__note")
        .prefetch_related("match__seats")
    )


def _listed() -> MatchQuerySet:
    return Match.objects.outside_lab().order_by("-pk").prefetch_related("seats")
