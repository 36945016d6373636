"""A person who gives up or stays away. Their seat then plays its default moves at once."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Coach
from matches.ending import void
from matches.enqueue import enqueue_on_commit
from matches.locks import lock_match
from matches.models import PLAYER_LEFT, Match
from referee.events import EVERYONE

MOST_MISSED_MOVES = 2
PLAY_MATCH = "matches.tasks.play_match"


@transaction.atomic
def give_up(coach: Coach, match_id: int) -> None:
    """Leave the coach's seat in that match. It does nothing unless they are still playing it."""
    lock_match(match_id)
    seat = coach.seats.filter(match=match_id, busy=True).select_related("match").first()
    if seat and _leave(seat.match, [seat.number]):
        # A worker that holds the match does not know, so it must start again.
        Match.objects.filter(pk=match_id).update(lease_token=None, wake_at=None, runs_of_step=0)
        enqueue_on_commit(PLAY_MATCH, match_id)


def drop_absent(match: Match, silent: Collection[int]) -> bool:
    """Let go of people among `silent` who keep missing moves. Return whether the match goes on.

    The caller must hold the match's row.
    """
    absent = []
    for seat in match.seats.filter(number__in=silent, busy=True, coach__isnull=False):
        # Only moves in the open count, or leaving sooner would show that the seat had a secret one.
        seen = match.events.filter(seat=seat.number, audience=EVERYONE).values("step")
        earlier = match.moves.filter(seat=seat.number, step__in=seen).order_by("-step")
        before = MOST_MISSED_MOVES - 1
        if [move.content for move in earlier[:before]] == [None] * before:
            absent.append(seat.number)
    return not absent or _leave(match, absent)


def _leave(match: Match, numbers: Collection[int]) -> bool:
    """Return whether the match goes on, which needs a person and someone for them to play."""
    match.seats.filter(number__in=numbers).update(has_left=True, busy=False)
    staying = list(match.seats.filter(has_left=False))
    if len(staying) > 1 and any(seat.is_person for seat in staying):
        return True
    void(match, PLAYER_LEFT)
    return False
