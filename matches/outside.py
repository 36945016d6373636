"""Reading and moving for a seat that an outside agent or a person plays."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Coach
from agents.models import Agent
from matches.access import MatchAccess
from matches.deadlines import AFTER_THE_LAST_TAP, lasts_full_time
from matches.decoys import decoys
from matches.locks import lock_match
from matches.models import OUTSIDE, Match, Seat
from matches.redactions import Redactions
from matches.screening import WithheldMessage
from matches.start import enqueue_match
from matches.storage import fold, position_before, store_moves, stored_events
from moderation.messages import check_typed, screen_answer
from moderation.screener import Screener, staff_terms
from players.turn import Texts
from referee.asks import Ask
from referee.events import Event
from referee.inner import NOTE
from referee.moves import IllegalMove, Move, parse
from referee.position import Position
from referee.shapes import Json, Names
from referee.views import View

MoveFor = Callable[[Ask, Names], Json]
"""Turns what a client sent into a move for an ask. Raises NotYourTurn if it fits another."""

# Every move and long poll runs it, and the ORM would take ten times as long to write it.
STAGE_AND_MOVES = """
    SELECT move.seat, m.started_at, m.step, m.revision, m.deadline FROM matches_match m
    LEFT JOIN matches_storedmove move ON move.match_id = m.id AND move.step = m.step
    WHERE m.id = %s AND m.status = 'running'
"""


class Refusal(Exception):
    """An outside player's request broke a rule, which the message names."""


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
class MatchSnapshot:
    """A match's current state, with every secret. `at` narrows it to one player's seat."""

    match: Match
    seats: list[Seat]
    events: tuple[Event, ...]
    position: Position | None
    answered: frozenset[int] = frozenset()
    """The seats whose move for this step is in."""

    @classmethod
    def of(cls, match_id: int) -> "MatchSnapshot":
        """Return the match for its outside agents, folding each step once. Raises NoSuchMatch."""
        with connection.cursor() as cursor:
            cursor.execute(STAGE_AND_MOVES, [match_id])
            rows = cursor.fetchall()
        if not rows:
            return cls.afresh(match_id)
        stage = _Stage(match_id, *rows[0][1:])
        shared = _snapshot_at(stage)
        if shared.match.step != stage.step:
            # It moved on between the two readings.
            return shared
        return replace(shared, answered=frozenset(row[0] for row in rows) - {None})

    @classmethod
    def afresh(cls, match_id: int, person: Coach | None = None) -> "MatchSnapshot":
        """Raises NoSuchMatch, as for a club's match in which that person has no seat."""
        is_open = Q(club=None) | Q(pk__in=person.seats.values("match")) if person else Q(club=None)
        try:
            match = Match.objects.unsealed().get(is_open, pk=match_id, private_to=None)
        except Match.DoesNotExist:
            raise NoSuchMatch("There is no such match.") from None
        return cls.of_rows(match, list(match.seats.all()))

    @classmethod
    def of_rows(cls, match: Match, seats: list[Seat]) -> "MatchSnapshot":
        if match.rules_version != match.game.rules.version:
            return cls(match, seats, tuple(stored_events(match)), None)
        position, answers = fold(match, Redactions(match, seats))
        return cls(match, seats, position.events, position, frozenset(answers))

    @cached_property
    def decoys(self) -> dict[int, Ask]:
        return decoys(self.position, self.seats) if self.position else {}

    def at(self, player: Agent | Coach) -> "SeatSnapshot":
        if isinstance(player, Coach):
            own = [s for s in self.seats if s.coach_id == player.pk]
            refusal = "You have no seat in that match."
        else:
            own = [s for s in self.seats if s.agent_id == player.pk and s.engine == OUTSIDE]
            refusal = "Your agent does not play that match through the API."
        if not own:
            raise NotYourSeat(refusal)
        return self.at_seat(own[0])

    def at_seat(self, seat: Seat) -> "SeatSnapshot":
        position, number = self.position, seat.number
        is_playing = self.match.is_running and not seat.has_left
        return SeatSnapshot(
            self.match,
            View.of(number, [each.name for each in self.seats], self.events),
            ask={**position.asks, **self.decoys}.get(number) if position and is_playing else None,
            has_answered=number in self.answered or seat.decoy_step == self.match.step,
            out=position.out if position else frozenset(),
            has_left=seat.has_left,
            is_decoy=number in self.decoys,
        )


class _Stage(NamedTuple):
    """While these stay the same, a running match of agents changes only by this step's moves.

    A person's seat changes in other ways too, so people read afresh.
    """

    match_id: int
    started_at: datetime
    """A restore can give the id to another match."""
    step: int
    revision: int
    deadline: datetime | None


@lru_cache(maxsize=512)
def _snapshot_at(stage: _Stage) -> MatchSnapshot:
    return MatchSnapshot.afresh(stage.match_id)


@dataclass(frozen=True)
class SeatSnapshot:
    """All that one outside agent or person may know."""

    match: Match
    view: View
    ask: Ask | None
    has_answered: bool
    out: frozenset[int]
    has_left: bool = False
    is_decoy: bool = False
    """Whether `ask` is only for show."""

    @property
    def is_due(self) -> bool:
        return self.ask is not None and not self.has_answered

    @property
    def deadline(self) -> datetime | None:
        """When this seat's move times out, if one is due."""
        return self.match.deadline if self.is_due else None


def seat_snapshot(access: MatchAccess) -> SeatSnapshot | None:
    """Return the seat that the visitor plays in person, if the match is running."""
    if not (access.person_seat and access.match.is_running):
        return None
    return MatchSnapshot.of_rows(access.match, access.seats).at_seat(access.person_seat)


@transaction.atomic
def submit(
    player: Agent | Coach, match_id: int, step: int | None, move_for: MoveFor, shown: int = 0
) -> int:
    """Store a move for `step`, or for the step that is due, and return that step.

    A client that names no step may be resending its last move, unless it was `shown` the step that
    is due. The runner looks for moves under the same lock before it releases a match. Raises
    Refusal or IllegalMove. A message that would be withheld raises MessageRefused for a person.
    """
    lock_match(match_id)
    person = player if isinstance(player, Coach) else None
    snapshot = MatchSnapshot.afresh(match_id, person) if person else MatchSnapshot.of(match_id)
    own, match = snapshot.at(player), snapshot.match
    if step and step == snapshot.seats[own.view.seat].decoy_step:
        return step
    coach_id = player.pk if isinstance(player, Coach) else player.owner_id
    screener = Screener.of(coach_id, staff_terms()).in_seat(match.game, own.view)
    step_repeated = partial(_step_repeated, own, step, move_for, screener)
    if step is None and shown < match.step and (repeated := step_repeated()):
        return repeated
    try:
        ask = _ask_due(own, step)
        sent = move_for(ask, own.view.names)
    except Refusal:
        if repeated := step_repeated():
            return repeated
        raise
    seat, step = own.view.seat, match.step
    move = _parsed(ask, sent)
    if isinstance(player, Coach):
        check_typed(move.say, screener)
    if own.is_decoy:
        match.seats.filter(number=seat).update(decoy_step=step)
    else:
        answer, withholding = screen_answer(move, Texts(), screener)
        withheld = [WithheldMessage(step, seat, withholding)] if withholding else []
        store_moves(match, step, [{seat: answer}], withheld)

    others = (each for each in snapshot.seats if each.is_outside and each.number != seat)
    if not any(snapshot.at_seat(each).is_due for each in others):
        _wake(snapshot)
    return step


def _wake(snapshot: MatchSnapshot) -> None:
    """Play on now that every outside seat has moved, or as soon as that gives no role away."""
    match, row = snapshot.match, Match.objects.filter(pk=snapshot.match.pk)
    assert snapshot.position
    if lasts_full_time(snapshot.position, snapshot.seats):
        if not match.is_in_person:
            return
        soon = timezone.now() + AFTER_THE_LAST_TAP
        row.filter(deadline__gt=soon).update(deadline=soon)
    row.update(wake_at=None)
    enqueue_match(match)


def _parsed(ask: Ask, sent: Json) -> Move:
    """Parse a client's move without its note, since a client has a memory of its own."""
    return parse(ask, sent | {NOTE: None} if isinstance(sent, dict) else sent)


def _ask_due(own: SeatSnapshot, step: int | None) -> Ask:
    if not own.match.is_running:
        raise MatchOver("Match not active")
    if own.has_left:
        raise SeatIsOut("You have left this match.")
    if own.view.seat in own.out:
        raise SeatIsOut("Your agent is out of this match, and makes no more moves.")
    if step not in (None, own.match.step):
        raise NotYourTurn(f"That move is for step {step}, and step {own.match.step} is due.")
    if own.has_answered:
        raise NotYourTurn("You have made a different move for this step already.")
    if own.ask is None:
        raise NotYourTurn("It is not your turn.")
    return own.ask


def _step_repeated(
    own: SeatSnapshot, step: int | None, move_for: MoveFor, screener: Screener
) -> int | None:
    """Return the step of the stored move that this request repeats, or None.

    With no `step`, only the seat's latest move is compared.
    """
    match, seat = own.match, own.view.seat
    moves = match.moves.filter(seat=seat)
    stored = (moves if step is None else moves.filter(step=step)).last()
    if not (stored and stored.content and match.rules_version == match.game.rules.version):
        return None
    ask = position_before(match, stored.step)[0].asks[seat]
    try:
        answer, _ = screen_answer(_parsed(ask, move_for(ask, own.view.names)), Texts(), screener)
    except (IllegalMove, Refusal):
        return None
    is_same = isinstance(answer, Move) and answer.as_json() == stored.content
    return stored.step if is_same else None
