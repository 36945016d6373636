"""The card on which a finished match closes."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from competitions.ladder.badges import badges_from
from competitions.ladder.models import Settlement
from competitions.ladder.predictions import stake_news
from competitions.ladder.reasons import rating_news
from matches.access import MatchAccess
from matches.challenges import can_be_challenged
from matches.models import Match, Seat
from referee.phrases import counted
from referee.rules import Outcome
from referee.views import of_kind

SETTLED_WITHIN = timedelta(minutes=6)
VERBS = {Outcome.WIN: "won", Outcome.DRAW: "drew", Outcome.LOSS: "lost"}


def ending(access: MatchAccess) -> dict[str, Any]:
    match, own = access.match, access.own_seat
    out = {event["target"] for event in of_kind(access.events, *match.game.exits)}
    standings = list(access.seats)
    if access.seats[0].score is not None:
        standings.sort(key=lambda seat: (seat.number in out, -(seat.score or 0)))
    context: dict[str, Any] = {
        "headline": _own_result(access, own) if own else match.result_line,
        "verdict": match.game.verdict(access.events, access.names),
        "out": out,
        "standings": standings,
        "rating_news": rating_news(access),
        "is_a_table": len(access.seats) > 2,
        **_celebration(access),
    }
    # Points and badges belong to the ladder, so a coach hears of them only in a ranked match.
    has_points = not own or match.kind == Match.Kind.RANKED
    if access.visitor.coach_id and has_points and not match.private_to_id:
        context["is_settling"] = is_settling(match)
        context["badges"] = badges_from(match, access.visitor.coach_id) if own else []
        context["stake_news"] = "" if own else stake_news(match, access.visitor.coach_id)
    if own:
        context["has_spoken"] = any(
            event.seat == own.number and not event.is_secret for event in access.events
        )
        context |= _before_and_after(access, own)
    else:
        context["to_beat"] = _to_beat(access)
    return context


def is_settling(match: Match) -> bool:
    is_fresh = match.ended_at and timezone.now() - match.ended_at < SETTLED_WITHIN
    return bool(is_fresh) and not Settlement.objects.filter(match=match).exists()


def _celebration(access: MatchAccess) -> dict[str, Any]:
    """Return the card's mood, and whose faces head it: the coach's own agent, or else the best."""
    if not access.match.game.has_winner:
        return {"mood": "", "stars": access.faces}
    if own := access.own_seat:
        outcome, stars = own.counts_as, [own]
    else:
        outcome = Outcome.WIN if access.winners else Outcome.DRAW
        stars = [seat for seat in access.seats if seat.outcome == outcome]
    upshot = ""
    if outcome == Outcome.DRAW:
        upshot = access.match.game.upshot(access.events, access.names)
    if upshot:
        # Those who share the top score did it together, and cheer together.
        outcome, stars = Outcome.WIN, [seat for seat in access.seats if seat.outcome == outcome]
    return {
        "mood": VERBS[outcome],
        "upshot": upshot,
        "stars": [access.faces[seat.number] for seat in stars],
    }


def _own_result(access: MatchAccess, own: Seat) -> str:
    match, others = access.match, [seat for seat in access.seats if seat != own]
    if not match.game.has_winner:
        return match.shares_line([own])
    line = f"{own.name} {VERBS[Outcome(own.outcome)]}"
    if side := match.game.sides.get(own.role):
        line += f" with {side}"
    elif own.score is not None and len(others) == 1:
        line += f" {own.score} to {others[0].score}"
    elif own.score is not None:
        line += f" with {counted(own.score, 'point')}"
    return f"{line}, with no deal" if match.agreed is False else line


def _to_beat(access: MatchAccess) -> Seat | None:
    """Return the seat to offer a challenge against, preferring a winner, then a coached agent."""
    seats = [seat for seat in access.seats if seat.agent and not seat.agent.closed_at]
    seats.sort(
        key=lambda seat: (seat.outcome != Outcome.WIN, not (seat.agent and seat.agent.owner_id))
    )
    game = access.match.game
    return next(
        (seat for seat in seats if seat.agent and can_be_challenged(seat.agent, game)), None
    )


def _before_and_after(access: MatchAccess, own: Seat) -> dict[str, Any]:
    """Return the seats of two matches on one setup, and the first line that only the second had."""
    original = (own.request or {}).get("setup")
    before = original and own.agent and own.agent.seats.filter(match=original).first()
    if not before:
        return {}
    old, new = (f"{s.texts.playbook}\n{s.texts.general}".splitlines() for s in (before, own))
    added = (line.lstrip("-* ") for line in new if line.strip() and line not in old)
    return {"columns": [before, own], "new_line": next(added, "")}
