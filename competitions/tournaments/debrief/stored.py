"""Stored matches as negotiations, in three queries however many they are."""

import json
from collections import defaultdict
from functools import cache

from django.db.models import TextField
from django.db.models.functions import Cast

from competitions.tournaments.debrief.negotiation import Negotiation, Side
from matches.models import PERSON, Match, MatchQuerySet, Seat, StoredEvent
from referee.bargaining.offers import MOVES, Bargaining
from referee.bargaining.scenario import Scenario
from referee.events import EVERYONE, Event


def negotiations_in(
    matches: MatchQuerySet, bargaining: Bargaining, *, hides_names: bool = False
) -> list[Negotiation]:
    """Read the finished matches. The caller checks that their secrets may be shown."""

    @cache
    def scenario_of(setup: str) -> Scenario:
        return bargaining.scenario(json.loads(setup))

    # Setups are read as text, so that one that hundreds of matches share is parsed once.
    finished = matches.finished().order_by("pk")
    rows = list(finished.values_list("pk", "kind", Cast("setup", TextField())))
    sides, moves = _sides(finished, hides_names), _moves(finished)
    return [
        Negotiation.of(
            pk,
            bargaining,
            scenario_of(setup),
            sides[pk],
            moves[pk],
            is_in_person=kind == Match.Kind.IN_PERSON,
        )
        for pk, kind, setup in rows
    ]


def _sides(matches: MatchQuerySet, hides_names: bool) -> dict[int, list[Side]]:
    seats = Seat.objects.filter(match__in=matches.values("pk"))
    sides = defaultdict(list)
    rows = seats.values_list("match", "name", "engine", "coach", "agent__owner")
    for match, name, engine, person, owner in rows:
        # A person may have played under their real name, which is not for the room.
        shown = "A student" if engine == PERSON else name
        sides[match].append(Side("" if hides_names else shown, person or owner))
    return sides


def _moves(matches: MatchQuerySet) -> dict[int, list[Event]]:
    """Return each match's moves. Their messages are not redacted, so must never be shown."""
    events = StoredEvent.objects.filter(match__in=matches.values("pk"), kind__in=MOVES)
    moves = defaultdict(list)
    for match, kind, data, seat in events.values_list("match", "kind", "data", "seat"):
        moves[match].append(Event(kind, EVERYONE, data, seat))
    return moves
