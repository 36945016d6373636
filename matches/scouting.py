"""What an agent's public matches show of how it plays."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches
from django.db.models import Count, Q

from agents.models import Agent
from matches.lists import listed_seats, of_match
from matches.models import Match, Seat, StoredEvent
from referee.catalog import all_games, games_with_winners, load_game
from referee.events import INWARD, Event
from referee.game import Game
from referee.rules import Outcome
from referee.tendencies import Measured, Observation, measured

MATCHES_SCOUTED = 40
SECONDS_KEPT = 3600

_SCOUTED = (
    listed_seats(for_owner=False)
    .filter(~Q(kind=Match.Kind.CHALLENGE, number__gt=0), moved=True)
    .values_list("pk", of_match("model", Match.objects.finished()))
)
_MEETINGS = (
    Seat.objects.finished()
    .public()
    .exclude(match__kind=Match.Kind.PRACTICE)
    .filter(moved=True, match__game_key__in=[game.key for game in games_with_winners()])
)


@dataclass(frozen=True)
class HeadToHead:
    agent: Agent
    game: Game
    ahead: int
    behind: int
    level: int
    without_a_deal: int
    """How many of the two agents' wins came with no deal."""


def observations_at(seats: list[Seat]) -> list[list[Observation]]:
    """Return the observations of each of these seats of finished matches, in one query."""
    rows = StoredEvent.objects.filter(match__in={seat.match_id for seat in seats})
    events: dict[int, list[Event]] = defaultdict(list)
    for row in rows.exclude(kind__in=(*INWARD, "speak")):
        events[row.match_id].append(row.as_event())
    observers = ((seat, seat.match.game.tendencies) for seat in seats)
    return [
        list(observe(events[seat.match_id], seat.number)) if observe else []
        for seat, observe in observers
    ]


def tendencies_of(agent: Agent) -> dict[Game, list[Measured]]:
    """Measure the agent's latest matches on one model, except those it was challenged to."""
    latest = _SCOUTED.filter(agent=agent)[:MATCHES_SCOUTED]
    finished = [(pk, model) for pk, model in latest if model is not None]
    ids = tuple(pk for pk, model in finished if model == finished[0][1])
    # A finished match never changes, so the same seats always give the same figures.
    key = f"tendencies:{hash(ids)}"
    by_game = caches["local"].get_or_set(key, lambda: _measured_at(ids), SECONDS_KEPT) or {}
    return {game: by_game[game.key] for game in all_games() if game.key in by_game}


def _measured_at(seat_ids: Sequence[int]) -> dict[str, list[Measured]]:
    seats = list(Seat.objects.filter(pk__in=seat_ids).select_related("match").order_by("-match_id"))
    by_game: dict[str, list[Observation]] = defaultdict(list)
    for seat, seen in zip(seats, observations_at(seats), strict=True):
        by_game[seat.match.game_key] += seen
    return {key: measured(seen) for key, seen in by_game.items() if seen}


def head_to_head(own: Agent, other: Agent) -> list[HeadToHead]:
    """Compare two agents in their matches on the site's model, without practice.

    Wins count as in the record. Two agents that won together are level.
    """
    met = _MEETINGS.filter(
        agent=own, match__model=settings.ENGINE.model_name, match__seats__agent=other
    )
    rows = met.values_list("match__game_key", "match__agreed", "outcome", "match__seats__outcome")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for key, agreed, ours, theirs, times in rows.annotate(Count("pk")):
        if (ours == Outcome.WIN) == (theirs == Outcome.WIN):
            counts[key]["level"] += times
        else:
            counts[key]["ahead" if ours == Outcome.WIN else "behind"] += times
            counts[key]["no deal"] += times if agreed is False else 0
    return [
        HeadToHead(own, load_game(key), n["ahead"], n["behind"], n["level"], n["no deal"])
        for key, n in sorted(counts.items())
    ]
