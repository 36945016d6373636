"""The card on which a finished match closes."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby, zip_longest
from typing import Any

from django.utils import timezone

from competitions.ladder.badges import badges_from
from competitions.ladder.models import Settlement
from competitions.ladder.predictions import stake_news
from competitions.ladder.reasons import rating_news
from matches.access import MatchAccess
from matches.challenges import can_be_challenged
from matches.models import Match, Seat
from matches.transcript import moments
from referee.phrases import counted
from referee.rules import Outcome
from referee.views import of_kind

SETTLED_WITHIN = timedelta(minutes=6)
MOVES_COMPARED = 3
VERBS = {Outcome.WIN: "won", Outcome.DRAW: "drew", Outcome.LOSS: "lost"}


@dataclass(frozen=True)
class Column:
    """One of two matches on the same setup."""

    seat: Seat
    moves: list[str]
    """The agent's own moves, from the first that differed."""


def ending(access: MatchAccess) -> dict[str, Any]:
    match, own = access.match, access.own_seat
    context: dict[str, Any] = {
        "headline": _own_result(access, own) if own else match.result_line,
        "verdict": match.game.verdict(access.events, access.names),
        "out": {event["target"] for event in of_kind(access.events, *match.game.exits)},
        "rating_news": rating_news(access),
        "is_a_table": len(access.seats) > 2,
    }
    # Points and badges belong to the ladder, so a coach hears of them only in a ranked match.
    has_points = not own or match.kind == Match.Kind.RANKED
    if access.visitor.coach_id and has_points and not match.private_to_id:
        is_fresh = match.ended_at and timezone.now() - match.ended_at < SETTLED_WITHIN
        context["is_settling"] = is_fresh and not Settlement.objects.filter(match=match).exists()
        context["badges"] = badges_from(match, access.visitor.coach_id) if own else []
        context["stake_news"] = "" if own else stake_news(match, access.visitor.coach_id)
    if own:
        context["columns"] = _before_and_after(access, own)
    else:
        context["to_beat"] = _to_beat(access)
    return context


def _own_result(access: MatchAccess, own: Seat) -> str:
    match, others = access.match, [seat for seat in access.seats if seat != own]
    line = f"{own.name} {VERBS[Outcome(own.outcome)]}"
    if side := match.game.sides.get(own.role):
        line += f" with {side}"
    elif own.score is not None and len(others) == 1:
        line += f" {own.score} to {others[0].score}"
    elif own.score is not None:
        line += f" with {counted(own.score, 'point')}"
    return f"{line}, with no deal" if match.agreed is False else line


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
        Column(seat, told_once(moves[same:])[:MOVES_COMPARED])
        for seat, moves in ((before.own_seat, old), (own, new))
    ]


def told_once(moves: list[str]) -> list[str]:
    """Tell a move that is made several times running once, with its count."""
    runs = ((move, len(list(run))) for move, run in groupby(moves))
    return [move if times == 1 else f"{move} ({times} times)" for move, times in runs]


def _moves(access: MatchAccess, seat: int) -> list[str]:
    told = moments(access.match.game, access.events, access.names)
    return [
        f"“{moment.say}”" if moment.event.kind == "speak" else moment.sentence
        for moment in told
        if moment.event.seat == seat
    ]
