"""Finishing or voiding a match, and freeing its agents."""

from collections import defaultdict
from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.allowance import give_back, refund
from matches.enqueue import enqueue_on_commit
from matches.models import Match, Seat
from matches.reservations import release
from referee.rules import Result


def release_seats(match: Match, numbers: Collection[int]) -> None:
    """Free these seats' agents to play again, and refund any that never moved."""
    for seat in _in_lock_order(match.seats.filter(number__in=numbers, busy=True)):
        seat.busy = False
        if seat.paid and not match.moves.filter(seat=seat.number).exists() and give_back(seat.paid):
            seat.charge = None
        seat.save(update_fields=["busy", "charge"])


def finish(match: Match, result: Result) -> None:
    """Store the result and end the match. The caller must hold the match's row."""
    numbers = list(match.seats.values_list("number", flat=True))
    release_seats(match, numbers)
    movers = set(match.moves.order_by().values_list("seat", flat=True))
    # Most seats end alike. bulk_update is slower, as it builds an expression a seat and field.
    alike = defaultdict(list)
    for number in numbers:
        ending = {
            "moved": number in movers,
            "outcome": result.outcome(number),
            "role": result.roles[number] if result.roles else "",
            "score": result.scores[number] if result.scores else None,
            "share": result.shares[number] if result.shares else None,
        }
        alike[tuple(ending.items())].append(number)
    for fields, group in alike.items():
        match.seats.filter(number__in=group).update(**dict(fields))
    _close(match, status=Match.Status.FINISHED, agreed=result.agreed)


@transaction.atomic
def void(match: Match, reason: str, cause: str = "") -> None:
    """End a running match with no result, and refund its seats.

    A player who was deleted or has left stays charged, or that would get round the allowance.
    Anyone may read `reason`. `cause` says how the model failed, and is for staff.
    """
    if _close(match, status=Match.Status.VOID, void_reason=reason, void_cause=cause):
        here = match.seats.filter(agent__closed_at=None, coach__closed_at=None, has_left=False)
        staying = _in_lock_order(here)
        for seat in staying:
            if seat.paid:
                refund(seat.paid)
        match.seats.filter(pk__in=[seat.pk for seat in staying]).update(charge=None)
        match.seats.filter(busy=True).update(busy=False)


def _in_lock_order(seats: QuerySet[Seat]) -> list[Seat]:
    """Sort seats by their allowance's holder, in Python as charges do: collations may differ."""
    rows = seats.select_related("charge").order_by()
    return sorted(rows, key=lambda seat: (seat.charge.holder if seat.charge else "", seat.number))


def _close(match: Match, **ending: object) -> bool:
    """Mark a running match as ended and queue what follows. Return False if it had ended."""
    running = Match.objects.running().filter(pk=match.pk)
    if not running.update(ended_at=timezone.now(), lease_token=None, **ending):
        return False
    release(match, is_finished=ending["status"] == Match.Status.FINISHED)
    for task in settings.MATCH_ENDED_TASKS:
        enqueue_on_commit(task, match.pk, queue=match.lane)
    return True
