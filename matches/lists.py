"""Lists of matches, newest first, in a fixed number of queries."""

from functools import cache

from django.db.models import OuterRef, QuerySet, Subquery

from agents.models import Agent
from matches.models import Match, MatchQuerySet, Seat
from referee.phrases import listed

_MATCH_FIELDS = ("game_key", "setup", "kind", "model", "status", "agreed", "is_confidential")
_IN_A_LIST = (
    Seat.objects.select_related("match", "playbook")
    .only(
        "number",
        "moved",
        "role",
        "share",
        "outcome",
        "playbook__number",
        "match__started_at",
        *(f"match__{name}" for name in _MATCH_FIELDS),
    )
    .order_by("-match_id")
)
_NAMES = Seat.objects.values_list("match", "pk", "name")


def live_matches() -> QuerySet[Match]:
    return _listed().running()


def finished_matches() -> QuerySet[Match]:
    return _listed().finished()


def seats_of(agent: Agent, *, for_owner: bool = False) -> QuerySet[Seat]:
    """Return the agent's seats. Only its owner sees those in a private club or table."""
    return listed_seats(for_owner=for_owner).filter(agent=agent).prefetch_related("match")


def recent_seats(agent: Agent, count: int, *, for_owner: bool) -> list[Seat]:
    """Return the agent's latest seats, with all that matches/_seat_list.html reads."""
    latest = seats_of(agent, for_owner=for_owner).values("pk")[:count]
    seats = list(_IN_A_LIST.filter(pk__in=latest))
    names = list(_NAMES.filter(match__in=[seat.match_id for seat in seats]))
    for seat in seats:
        seat.opponents = listed(
            name for match_id, pk, name in names if match_id == seat.match_id and pk != seat.pk
        )
    return seats


@cache
def listed_seats(*, for_owner: bool) -> QuerySet[Seat]:
    """Return every agent's seats, with the match's kind as `kind`."""
    shown = Match.objects.recorded().unsealed() if for_owner else Match.objects.public()
    return (
        Seat.objects.alias(kind=of_match("kind", shown))
        .filter(kind__isnull=False)
        .order_by("-match_id")
    )


def of_match(field: str, among: MatchQuerySet) -> Subquery:
    """Return a field of a seat's match, or null if the match is not among those.

    Given a join, PostgreSQL walks back through every match since the agent last played.
    """
    return Subquery(among.filter(pk=OuterRef("match_id")).values(field))


def _listed() -> MatchQuerySet:
    return Match.objects.public().order_by("-pk").prefetch_related("seats__agent")
