"""Reserving and releasing a match's share of the site's daily budget."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings

from calls.budget import GUESTS, check_budget, limits_on, reserve
from calls.costs import NOTHING, Cost, likely_match
from calls.models import WorkSpend
from matches.lease import Lease
from matches.models import Match, Seat
from referee.game import Format

LONGEST_MATCH = timedelta(days=1)


def likely_cost(lane: str, game_format: Format) -> Cost:
    """Return a match's likely cost, or no cost if the lane has no budget to check it against."""
    return likely_match(game_format) if limits_on(lane) else NOTHING


def check_room_for(lane: str, game_format: Format, matches: int = 1) -> None:
    """Raise BudgetSpent unless the lane's budget has room for that many matches."""
    check_budget(lane, likely_cost(lane, game_format) * matches)


def reserve_for(
    match: Match, seats: Sequence[Seat] = (), coach_id: int | None = None
) -> WorkSpend | None:
    """Reserve the match's likely cost, or return None if it calls no model.

    Pass `seats` if outside agents or people may hold some. Raises BudgetSpent.
    """
    on_model = sum(not seat.is_outside for seat in seats) / len(seats) if seats else 1
    if settings.ENGINE.is_practice or not on_model:
        return None
    lane, game_format = GUESTS if match.is_for_guests else match.lane, match.game_format
    return reserve(
        lane,
        likely_cost(lane, game_format) * on_model,
        LONGEST_MATCH,
        kind=match.kind,
        game_key=match.game_key,
        # A match that is partly played from outside is no sample of what its format costs.
        format_key=game_format.key if on_model == 1 else "",
        match_id=match.pk,
        coach_id=coach_id,
    )


def reservation_of(match: Match, seats: Sequence[Seat], lease: Lease) -> WorkSpend | None:
    """Return the match's reservation, making one if it has none.

    A background match reserves only when it starts to run, since it may queue for hours.
    """
    if match.is_on_practice_engine or all(seat.is_outside for seat in seats):
        return None
    with suppress(WorkSpend.DoesNotExist):
        return WorkSpend.objects.get(match_id=match.pk)
    payers = [seat.owner_id for seat in seats if seat.charge_id]
    # Under the lease, or a match that was just voided would keep the reservation for good.
    with lease.writing():
        return reserve_for(match, seats, payers[0] if len(payers) == 1 else None)


def release(match: Match, *, is_finished: bool) -> None:
    if not match.is_on_practice_engine:
        own = WorkSpend.objects.filter(match_id=match.pk)
        own.update(reserved_until=None, is_sample=is_finished)
