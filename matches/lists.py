"""Lists of matches, newest first, in a fixed number of queries."""

from django.db.models import QuerySet

from agents.models import Agent
from matches.models import Match, Seat


def live_matches() -> QuerySet[Match]:
    return _listed().filter(status=Match.Status.RUNNING)


def finished_matches() -> QuerySet[Match]:
    return _listed().filter(status=Match.Status.FINISHED)


def seats_of(agent: Agent) -> QuerySet[Seat]:
    return (
        agent.seats.exclude(match__kind=Match.Kind.LAB)
        .order_by("-match_id")
        .select_related("match", "playbook")
        .defer("playbook__body", "playbook__note")
        .prefetch_related("match__seats")
    )


def _listed() -> QuerySet[Match]:
    return Match.objects.exclude(kind=Match.Kind.LAB).order_by("-pk").prefetch_related("seats")
