"""The card on which a finished match closes."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import zip_longest
from typing import Any

from django.utils import timezone

from competitions.ladder.badges import badges_from
from competitions.ladder.models import Settlement
from competitions.ladder.predictions import stake_news
from competitions.ladder.reasons import rating_news
from matches.access import MatchAccess
from matches.challenges import can_be_challenged
from matches.models import Seat
from matches.transcript import moments
from referee.rules import Outcome

SETTLED_WITHIN = timedelta(minutes=6)
MOVES_COMPARED = 3


@dataclass(frozen=True)
class Column:
    """One of two matches on the same setup."""

    seat: Seat
    moves: list[str]
    """The agent's own moves, from the first that differed."""


def ending(access: MatchAccess) -> dict[str, Any]:
    match, own = access.match, access.own_seat
    verdict = match.game.verdict(access.events, access.names)
    context: dict[str, Any] = {
        "verdict": _without_the_result(verdict, match.result_line),
        "rating_news": rating_news(access),
        "is_a_table": len(access.seats) > 2,
    }
    if access.visitor.coach_id and not match.private_to_id:
        is_fresh = match.ended_at and timezone.now() - match.ended_at < SETTLED_WITHIN
        context["is_settling"] = is_fresh and not Settlement.objects.filter(match=match).exists()
        context["badges"] = badges_from(match, access.visitor.coach_id) if own else []
        context["stake_news"] = "" if own else stake_news(match, access.visitor.coach_id)
    if own:
        context["columns"] = _before_and_after(access, own)
    else:
        context["to_beat"] = _to_beat(access)
    return context


def _without_the_result(verdict: str, result_line: str) -> str:
    """Cut the verdict's opening, where it only says again what the card's heading says."""
    opening, colon, why = verdict.partition(": ")
    if colon and opening.split()[:2] == result_line.replace(",", "").split()[:2]:
        return why
    return verdict.removeprefix(result_line).lstrip(":,. ")


def _to_beat(access: MatchAccess) -> Seat | None:
    """Return the seat to offer a challenge against, preferring a coached agent, then a winner."""
    seats = [seat for seat in access.seats if seat.agent and not seat.agent.closed_at]
    seats.sort(
        key=lambda seat: (not (seat.agent and seat.agent.owner_id), seat.outcome != Outcome.WIN)
    )
    game = access.match.game
    return next(
        (seat for seat in seats if seat.agent and can_be_challenged(seat.agent, game)), None
    )


def _before_and_after(access: MatchAccess, own: Seat) -> list[Column]:
    assert own.agent
    original = (own.request or {}).get("setup")
    if not (original and own.agent.seats.filter(match=original).exists()):
        return []
    before = MatchAccess.or_404(int(original), access.visitor)
    assert before.own_seat
    old, new = _moves(before, own.number), _moves(access, own.number)
    same = next((n for n, (a, b) in enumerate(zip_longest(old, new)) if a != b), len(old))
    return [
        Column(seat, moves[same : same + MOVES_COMPARED])
        for seat, moves in ((before.own_seat, old), (own, new))
    ]


def _moves(access: MatchAccess, seat: int) -> list[str]:
    told = moments(access.match.game, access.events, access.names)
    return [
        f"“{moment.say}”" if moment.event.kind == "speak" else moment.sentence
        for moment in told
        if moment.event.seat == seat
    ]
