"""Plays a stored match to its end, from wherever it stands."""

import logging
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from calls.budget import BudgetSpent, check_budget
from calls.metering import let_go_of_database, log_calls, metered_engine
from calls.models import Lane
from calls.rate import LONGEST_NAP
from matches.ending import finish, release_seats, void
from matches.lease import Lease, LeaseLost, lease_on
from matches.models import Match
from matches.storage import fold, store_answer, store_events
from moderation.messages import screen_answer
from moderation.sieve import Sieve, staff_terms
from players.model import ModelUnavailable
from players.table import Table, decide_together
from referee.moves import Answer
from referee.shapes import Seat

logger = logging.getLogger(__name__)

# A step that has taken down this many runs will take down the next one too.
MOST_RUNS_OF_A_STEP = 5
# A little longer than the wait between two tries for a slot.
HELD_FOR = timedelta(seconds=LONGEST_NAP + 1)


class CannotGoOn(Exception):
    """The message is shown on the match's page."""


def run(match_id: int) -> None:
    """Safe to call twice, or late: whoever cannot get the lease leaves."""
    with suppress(LeaseLost), lease_on(match_id) as lease:
        match = Match.objects.get(pk=match_id)
        try:
            _check_can_go_on(match)
            _Run(match, lease).play()
        except (BudgetSpent, CannotGoOn, ModelUnavailable) as reason:
            with lease.writing():
                void(match, str(reason))
            logger.warning("Match void: %s", reason, extra={"match": match_id})
        except LeaseLost:
            raise
        except Exception:
            # The lease runs out, and the sweeper tries again.
            logger.exception("Match interrupted", extra={"match": match_id})
        else:
            logger.info("Match finished", extra={"match": match_id})


def _check_can_go_on(match: Match) -> None:
    if match.model != settings.ENGINE.model_name:
        raise CannotGoOn("The site changed its model while this match was being played.")
    if match.rules_version != match.game.rules.version:
        raise CannotGoOn("The rules changed while this match was being played.")
    if match.runs_of_step > MOST_RUNS_OF_A_STEP:
        raise CannotGoOn("The match was interrupted again and again at the same move.")
    if match.lane == Lane.BACKGROUND and match.step == 1:
        # It may have queued for hours since it was stored.
        check_budget(Lane.BACKGROUND)


class _Run:
    def __init__(self, match: Match, lease: Lease) -> None:
        self.match, self.lease = match, lease
        self.lane = Lane(match.lane)
        self.engine = metered_engine(self.lane, self._say_held)
        seats = list(match.seats.select_related("agent", "persona", "general", "playbook"))
        self.table = Table(match.game, [s.name for s in seats], [s.texts for s in seats])
        self.coach_ids = [seat.agent.owner_id if seat.agent else None for seat in seats]
        terms = staff_terms()
        self.sieves = [Sieve.of(each, terms).allowing(self.table.names) for each in self.coach_ids]
        self.position, self.answers = fold(match)

    def play(self) -> None:
        while self.position.asks:
            turns = self.table.turns(self.position)
            due = {seat: turn for seat, turn in turns.items() if seat not in self.answers}
            let_go_of_database()
            if self.match.is_on_practice_engine and self.lane == Lane.PLAY:
                # Bots answer at once, and a match should be slow enough to watch.
                time.sleep(settings.PRACTICE_PACE)
            try:
                for seat, decision in decide_together(self.engine, due):
                    log_calls(decision.calls, self.lane, "match", self.match.pk)
                    self._store(seat, decision.answer)
                    let_go_of_database()
            except ModelUnavailable as error:
                log_calls(error.calls, self.lane, "match", self.match.pk)
                raise

    def _store(self, seat: Seat, answer: Answer) -> None:
        step = self.position.step
        playbooks = self.table.texts[seat].playbooks
        self.answers[seat], withholding = screen_answer(answer, playbooks, self.sieves[seat])
        is_last = len(self.answers) == len(self.position.asks)
        progress = {"step": step + 1, "runs_of_step": 1, "held_until": None} if is_last else {}
        with self.lease.writing(**progress):
            store_answer(self.match, step, seat, self.answers[seat])
            if withholding:
                withholding.flag(self.coach_ids[seat], self.match.pk, step, seat)
            if is_last:
                self._advance()

    def _advance(self) -> None:
        before, after = self.position, self.position.after(self.answers)
        store_events(self.match, after, start=len(before.events))
        if after.result:
            finish(self.match, after.result)
        elif newly_out := after.out - before.out:
            release_seats(self.match, newly_out)
        self.position, self.answers = after, {}

    def _say_held(self) -> None:
        """Called from any seat's thread. It also stops a run that has lost its lease."""
        try:
            with self.lease.writing(held_until=timezone.now() + HELD_FOR):
                pass
        finally:
            let_go_of_database()
