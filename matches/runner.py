"""The live runner, which plays a stored match from its current step and stores each move."""

import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.functional import cached_property

from calls.budget import BudgetHeld, BudgetSpent, ModelPaused, check_not_paused
from calls.connections import release_connection
from calls.meter import Meter
from calls.metering import metered_engine
from calls.models import Lane
from calls.outages import public_reason, record_outage
from calls.rate import LONGEST_SLEEP
from matches.deadlines import CLOCK_SLACK, deadline_for, lasts_full_time
from matches.ending import void
from matches.enqueue import enqueue_on_commit
from matches.lease import Lease, LeaseLost, lease_on
from matches.leaving import PLAY_MATCH, drop_absent
from matches.models import Match
from matches.redactions import Redactions
from matches.reservations import reservation_of
from matches.screening import MatchScreening
from matches.storage import (
    answers_in,
    fold,
    seats_with_texts,
    store_moves,
    store_plain_step,
    store_playthrough,
    store_progress,
    table_of,
)
from players.bad_replies import NO_SEAT_MOVED
from players.model import Call, ModelUnavailable
from players.table import decide_in_batches
from referee.moves import Answer, Move, NoMove
from referee.position import Position
from referee.shapes import Seat

logger = logging.getLogger(__name__)

# A step that has crashed this many runs would crash the next one too.
MOST_RUNS_OF_A_STEP = 5
# A little longer than the wait between two tries at the rate limit.
HELD_FOR = timedelta(seconds=LONGEST_SLEEP + 1)
# A match is void once the model has failed every seat, and this many moves in all.
MOST_DEFAULT_MOVES = 6
WAIT_FOR_BUDGET = timedelta(minutes=1)


class CannotContinue(Exception):
    """The match must be voided. The message is shown on its page."""


def run(match_id: int) -> None:
    """Play the match if its lease is free. It is safe to call twice, or late."""
    with suppress(LeaseLost), lease_on(match_id) as lease:
        match = Match.objects.get(pk=match_id)
        try:
            _check_can_continue(match)
            _Run(match, lease).play()
        except ModelUnavailable as error:
            record_outage(error)
            _void(match, lease, public_reason(error), cause=str(error))
        except ModelPaused as pause:
            _void(match, lease, pause.reason, cause="The quota was used up.")
        except BudgetHeld as held:
            _wait_or_void(match, lease, held.reason)
        except BudgetSpent as spent:
            _void(match, lease, spent.reason)
        except CannotContinue as reason:
            _void(match, lease, str(reason))
        except LeaseLost:
            raise
        except Exception:
            # The lease runs out, and the sweeper tries again.
            logger.exception("Match interrupted", extra={"match": match_id})


def _void(match: Match, lease: Lease, reason: str, cause: str = "") -> None:
    with lease.writing():
        void(match, reason, cause)
    logger.warning("Match void: %s", cause or reason, extra={"match": match.pk})


def _wait_or_void(match: Match, lease: Lease, reason: str) -> None:
    """Put off a background match until the budget has room. Void one that a coach waits for."""
    if match.lane != Lane.BACKGROUND:
        return _void(match, lease, reason)
    with lease.writing(lease_token=None, runs_of_step=0, wake_at=timezone.now() + WAIT_FOR_BUDGET):
        return None


def _check_can_continue(match: Match) -> None:
    if match.model != settings.ENGINE.model_name:
        raise CannotContinue("The site changed its model while this match was being played.")
    if match.rules_version != match.game.rules.version:
        raise CannotContinue("The rules changed while this match was being played.")
    if match.runs_of_step > MOST_RUNS_OF_A_STEP:
        raise CannotContinue("The match was interrupted again and again at the same move.")
    if match.lane == Lane.BACKGROUND and match.step == 1:
        # It may have queued for hours since it was stored.
        check_not_paused()


class _Run:
    """One worker's run of a match, for as long as it holds the lease."""

    def __init__(self, match: Match, lease: Lease) -> None:
        self.match, self.lease = match, lease
        self.lane = Lane(match.lane)
        self.seats = seats = seats_with_texts(match)
        self.table = table_of(match, seats)
        self.outside = {seat.number for seat in seats if seat.is_outside}
        self.redactions = Redactions(match, seats)
        self.position, self.answers = fold(match, self.redactions)
        work = reservation_of(match, seats, lease)
        self.meter = Meter(work) if work else None
        self.engine = metered_engine(self.lane, self._mark_held, self.meter)
        self.has_asked_model = self.engine_has_moved = False

    @cached_property
    def screening(self) -> MatchScreening:
        """Made at first use, since a run that only collects outside moves screens nothing."""
        return MatchScreening(self.match.game, self.position, self.seats)

    def play(self) -> None:
        """Play until the match ends, or has to wait for an outside agent or a person."""
        try:
            self._play_steps()
        except ModelUnavailable as error:
            self._log(error.calls)
            raise
        finally:
            self._settle()

    def _play_steps(self) -> None:
        is_instant = self.match.is_on_practice_engine and self.lane == Lane.BACKGROUND
        if is_instant and not (self.outside or self.answers):
            self._play_all_at_once()
        while self.position.asks:
            waits_for_deadline = lasts_full_time(self.position, self.seats)
            is_engine_only = self.outside.isdisjoint(self.position.asks) and not waits_for_deadline
            self._ask_the_engine(advance=is_engine_only)
            if not is_engine_only and not self._collect_outside_moves(
                waits_for_deadline=waits_for_deadline
            ):
                return
        logger.info("Match finished", extra={"match": self.match.pk})

    def _play_all_at_once(self) -> None:
        """Play a background match of bots in memory, and store it in one transaction.

        Nobody could watch it, and one transaction holds up other writers less than many.
        """
        played = self.table.play_out(self.engine, self.position, self.screening.screen)
        with self.lease.writing():
            store_playthrough(self.match, played, self.screening.pop_withheld())
        self.position = played.end

    def _ask_the_engine(self, *, advance: bool) -> None:
        """Get and store the engine's moves for this step. With `advance`, also end the step."""
        due = {
            seat: self.screening.with_objection(self.table.turn(self.position, seat))
            for seat in self.position.asks
            if seat not in self.answers and seat not in self.outside
        }
        if not self.match.is_on_practice_engine:
            # Once is enough: if the quota runs out later, the model itself will say so.
            if due and not self.has_asked_model:
                check_not_paused()
                self.has_asked_model = True
            if due and self.meter:
                self.meter.pay_ahead(len(due))
            release_connection()
        elif due and self.lane == Lane.PLAY:
            # Bots answer at once, and a match should be slow enough to watch.
            release_connection()
            time.sleep(settings.PRACTICE_PACE)
        for batch in decide_in_batches(self.engine, due):
            self._log([call for decision in batch.values() for call in decision.calls])
            self._store({seat: made.answer for seat, made in batch.items()}, advance=advance)
            if self.answers:
                release_connection()

    def _log(self, calls: Sequence[Call]) -> None:
        if self.meter:
            self.meter.log(calls)

    def _settle(self) -> None:
        if self.meter:
            self.meter.settle()

    def _store(self, answers: dict[Seat, Answer], *, advance: bool) -> None:
        step = self.position.step
        screened = {seat: self.screening.screen(step, seat, each) for seat, each in answers.items()}
        self.answers |= screened
        self.engine_has_moved |= any(isinstance(each, Move) for each in screened.values())
        is_last = advance and len(self.answers) == len(self.position.asks)
        after = self.position.after(self.answers) if is_last else self.position
        withheld = self.screening.pop_withheld()
        if connection.vendor == "postgresql" and not (withheld or self._changes_more(after)):
            store_plain_step(self.lease, self.position, screened, after)
        else:
            with self.lease.writing(**(self._next_step_fields() if is_last else {})):
                store_moves(self.match, step, [screened], withheld)
                if is_last:
                    self._store_progress(after)
        if is_last:
            self.position, self.answers = after, {}

    def _changes_more(self, after: Position) -> bool:
        """Whether reaching `after` may end the match, free an agent or set a deadline."""
        if after is self.position:
            return False
        frees_an_agent = any(self.seats[seat].busy for seat in after.out - self.position.out)
        return bool(after.result or not self.engine_has_moved or frees_an_agent or self.outside)

    def _collect_outside_moves(self, *, waits_for_deadline: bool) -> bool:
        """End a step that outside seats share in, and return whether the match can play on.

        If moves are still awaited, release the lease until the deadline or the next move.
        """
        row = Match.objects.filter(pk=self.match.pk)
        with self.lease.writing():
            # The last tap of a night brings it forward.
            deadline = row.values_list("deadline", flat=True).get()
            assert deadline
            self.answers = answers_in(self.match, self.position, self.redactions)
            silent = self.position.asks.keys() - self.answers.keys()
            awaited = self._still_here(silent)
            if (awaited or waits_for_deadline) and timezone.now() < deadline:
                self._sleep_until(deadline)
                return False
            timeouts = dict.fromkeys(silent, NoMove())
            store_moves(self.match, self.position.step, [timeouts])
            self.answers |= timeouts
            # Leaving over a secret move would show that the seat had one.
            if missed := [seat for seat in awaited if not self.position.asks[seat].secret]:
                if not drop_absent(self.match, missed):
                    return False
                self.seats = list(self.match.seats.all())
            row.update(**self._next_step_fields())
            after = self.position.after(self.answers)
            self._store_progress(after)
            # Nobody can have moved in the new step yet, so there is no need to look again.
            if after.asks.keys() <= self.outside and self._still_here(after.asks):
                assert self.match.deadline
                self._sleep_until(self.match.deadline)
                return False
        self.position, self.answers = after, {}
        return True

    def _still_here(self, seats: Iterable[Seat]) -> list[Seat]:
        return [seat for seat in seats if not self.seats[seat].has_left]

    def _sleep_until(self, deadline: datetime) -> None:
        """Release the lease until then, or the next move. The caller must hold the match's row."""
        row = Match.objects.filter(pk=self.match.pk)
        row.update(lease_token=None, wake_at=deadline, runs_of_step=0)
        enqueue_on_commit(PLAY_MATCH, self.match.pk, eta=deadline + CLOCK_SLACK)

    def _next_step_fields(self) -> dict[str, object]:
        """Return the changes to the match's row that end the current step."""
        return {"step": self.position.step + 1, "runs_of_step": 1, "held_until": None}

    def _store_progress(self, after: Position) -> None:
        self._check_model_plays(after)
        store_progress(self.match, self.position, after)
        if after.result:
            self._settle()
        if self.outside:
            self.match.deadline = deadline_for(self.match.game, after, self.seats)
            self.match.save(update_fields=["deadline"])

    def _check_model_plays(self, after: Position) -> None:
        """Raise ModelUnavailable if the model has had its chance and given no seat a legal move.

        Once any seat has had one, a bad reply is put down to that agent's playbook.
        """
        if self.engine_has_moved or not self.meter:
            return
        moves = self.match.moves.exclude(seat__in=self.outside)
        self.engine_has_moved = moves.filter(content__isnull=False).exists()
        failed = [] if self.engine_has_moved else list(moves.values_list("seat", flat=True))
        untried = set(after.seats) - after.out - self.outside - set(failed)
        if failed and (after.result or (len(failed) >= MOST_DEFAULT_MOVES and not untried)):
            raise ModelUnavailable(NO_SEAT_MOVED)

    def _mark_held(self) -> None:
        """Show that the rate limit is holding the match up. Any seat's thread may call it.

        Raises LeaseLost, which stops a run that has lost its lease while waiting.
        """
        try:
            with self.lease.writing(held_until=timezone.now() + HELD_FOR):
                pass
        finally:
            release_connection()
