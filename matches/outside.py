"""A seat that an outside agent answers. Every way in goes through here."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from agents.models import Agent
from matches.deadlines import lasts_full_time
from matches.models import OUTSIDE, Match, Seat
from matches.start import send_to_play
from matches.storage import fold, position_before, store_answer, stored_events, stored_move
from moderation.messages import screen_answer
from moderation.sieve import Sieve, staff_terms
from referee.asks import Ask
from referee.events import Event
from referee.moves import Answer, IllegalMove, parse
from referee.position import Position
from referee.shapes import Json
from referee.views import View


class Refusal(Exception):
    """The message names the rule."""


class NoSuchMatch(Refusal):
    pass


class NotYourSeat(Refusal):
    pass


class MatchOver(Refusal):
    pass


class SeatIsOut(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


@dataclass(frozen=True)
class Standing:
    """A match as it stands, with every secret. `at` gives one agent's part of it."""

    match: Match
    seats: list[Seat]
    events: tuple[Event, ...]
    position: Position | None
    answers: dict[int, Answer]

    @classmethod
    def of(cls, match_id: int) -> "Standing":
        match = Match.objects.filter(pk=match_id, private_to=None).first()
        if match is None:
            raise NoSuchMatch("There is no such match.")
        seats = list(match.seats.all())
        if not match.is_running:
            return cls(match, seats, tuple(stored_events(match)), None, {})
        position, answers = fold(match)
        return cls(match, seats, position.events, position, answers)

    def at(self, agent: Agent) -> "Place":
        seat = next((s for s in self.seats if s.agent_id == agent.pk and s.engine == OUTSIDE), None)
        if seat is None:
            raise NotYourSeat("Your agent does not play that match through the API.")
        position, number = self.position, seat.number
        return Place(
            self.match,
            View.of(number, [each.name for each in self.seats], self.events),
            ask=position.asks.get(number) if position else None,
            has_answered=number in self.answers,
            out=position.out if position else frozenset(),
        )


@dataclass(frozen=True)
class Place:
    """All that one outside agent may know."""

    match: Match
    view: View
    ask: Ask | None
    has_answered: bool
    out: frozenset[int]

    @property
    def is_due(self) -> bool:
        return self.ask is not None and not self.has_answered


@transaction.atomic
def submit(agent: Agent, match_id: int, step: int | None, move_for: Callable[[Place], Json]) -> int:
    """Stores the move, for `step` or else the one that is due. Raises Refusal or IllegalMove.

    The runner looks for moves under this same lock before it lets go of a match.
    """
    Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    standing = Standing.of(match_id)
    place, match = standing.at(agent), standing.match
    seat, step = place.view.seat, match.step if step is None else step
    sieve = Sieve.of(agent.owner_id, staff_terms()).allowing(place.view.names)
    if step != match.step or not place.is_due:
        if _is_repeat(place, step, move_for, sieve):
            return step
        raise _why_not(place, step)
    assert place.ask and standing.position
    answer, withholding = screen_answer(parse(place.ask, move_for(place)), "", sieve)
    store_answer(match, step, seat, answer)
    if withholding:
        withholding.flag(agent.owner_id, match.pk, step, seat)

    outside = {each.number for each in standing.seats if each.engine == OUTSIDE}
    awaited = outside.intersection(standing.position.asks) - {seat, *standing.answers}
    if not awaited and not lasts_full_time(standing.position, len(outside)):
        Match.objects.filter(pk=match.pk).update(wake_at=None)
        send_to_play(match)
    return step


def _is_repeat(place: Place, step: int, move_for: Callable[[Place], Json], sieve: Sieve) -> bool:
    match, seat = place.match, place.view.seat
    stored = match.moves.filter(step=step, seat=seat).first()
    if stored is None or stored.content is None:
        return False
    ask = position_before(match, step)[0].asks[seat]
    try:
        answer, _ = screen_answer(parse(ask, move_for(place)), "", sieve)
    except IllegalMove:
        return False
    return bool(stored_move(match, step, seat, answer).content == stored.content)


def _why_not(place: Place, step: int) -> Refusal:
    if not place.match.is_running:
        return MatchOver("Match not active")
    if place.view.seat in place.out:
        return SeatIsOut("Your agent is out of this match, and makes no more moves.")
    if step != place.match.step:
        return NotYourTurn(f"That move is for step {step}, and step {place.match.step} is due.")
    if place.has_answered:
        return NotYourTurn("You have made a different move for this step already.")
    return NotYourTurn("It is not your turn.")
