"""Counts one piece of work's calls before they are made, so that a killed worker's still count."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from threading import RLock
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from calls import budget
from calls.connections import release_connection
from calls.costs import NOTHING, Cost, billed, likely_call
from calls.models import Lane, ModelCall, WorkSpend
from players.model import Call, Model, ModelBusy, ModelUnavailable, Prompt, Reply, failed_call
from players.model_engine import TRIES

# Counting a call takes as long as storing its move, so a meter counts several at a time.
MOST_CALLS_AHEAD = 24
# Near a budget a meter counts fewer ahead, or hundreds of matches would hold what they never use.
SHARE_OF_WHAT_IS_LEFT = 0.001
SHORT_WORK_LASTS = timedelta(minutes=15)


class Meter:
    """Charges one piece of work's calls to the budget in advance. It is thread-safe."""

    def __init__(self, work: WorkSpend) -> None:
        self._work, self._lock = work, RLock()
        self._a_call = likely_call()
        self._paid, self._paid_on, self._is_far_ahead = NOTHING, timezone.now().date(), False
        self._used = self._in_flight = NOTHING
        self._unlogged: list[Call] = []

    def send(self, model: Model, prompt: Prompt) -> Reply:
        """Send one request, or one retry. Raises BudgetSpent, or whatever the model raises."""
        with self._lock:
            if not self._covers(1):
                try:
                    self._settle(ahead=1)
                finally:
                    release_connection()
            cost = held = self._a_call
            self._in_flight += held
        started = time.monotonic()
        try:
            reply = model.reply(prompt)
            cost = billed(reply) if reply.input_tokens else held
            return reply
        except (ModelBusy, ModelUnavailable) as error:
            cost = billed(failed_call(prompt, error, time.monotonic() - started))
            raise
        finally:
            with self._lock:
                self._in_flight, self._used = self._in_flight - held, self._used + cost
                self._a_call = self._a_call.at_least(cost)

    def pay_ahead(self, calls: int) -> None:
        """Charge several calls now, so that none waits for the database. Raises BudgetSpent."""
        with self._lock:
            if not self._covers(calls * (TRIES if self._is_far_ahead else 1)):
                self._settle(ahead=calls)

    def log(self, calls: Sequence[Call]) -> None:
        with self._lock:
            self._unlogged += calls

    def settle(self) -> None:
        """Store the log, and correct the charge to what the calls cost."""
        with self._lock:
            if self._unlogged or self._paid.tokens:
                self._settle(ahead=0)

    def _covers(self, calls: int) -> bool:
        left = self._paid - self._used - self._in_flight
        # By tokens, which add up exactly, and by money, which a long reply takes faster.
        is_enough = left.tokens >= self._a_call.tokens * calls
        is_enough &= left.dollars >= self._a_call.dollars * calls - 1e-9
        return is_enough and self._paid_on == timezone.now().date()

    def _settle(self, ahead: int) -> None:
        work, today = self._work, timezone.now().date()
        correction = self._used + self._in_flight - self._paid
        calls = asked = max(ahead, MOST_CALLS_AHEAD) if ahead else 0
        with transaction.atomic():
            log_rows(self._unlogged, "match" if work.match_id else work.kind, work.match_id)
            # All work waits for the day's row, so it is charged first and held for one read.
            self._charge(correction, self._a_call * asked, today)
            if ahead and (calls := self._affordable(ahead, charged=asked)) < asked:
                self._charge(NOTHING, self._a_call * (calls - asked), today)
        self._paid, self._paid_on = self._in_flight + self._a_call * calls, today
        self._used, self._unlogged, self._is_far_ahead = NOTHING, [], calls >= MOST_CALLS_AHEAD
        if calls < ahead:
            raise budget.BudgetSpent

    def _charge(self, correction: Cost, ahead: Cost, today: date) -> None:
        """Correct the last charge on its own day, and charge today for the calls ahead."""
        lane, both = self._work.lane, correction + ahead
        WorkSpend.objects.filter(pk=self._work.pk).update(
            tokens=F("tokens") + both.tokens, dollars=F("dollars") + both.dollars
        )
        # The lock is the play lane's row, which a charge to that lane takes anyway.
        if ahead.tokens and budget.limits_on(lane) and (lane, today) != (Lane.PLAY, self._paid_on):
            budget.lock_today()
        if self._paid_on == today:
            budget.add_spend(lane, both, today)
            return
        budget.add_spend(lane, correction, self._paid_on)
        if ahead.tokens:
            budget.add_spend(lane, ahead, today)

    def _affordable(self, calls: int, charged: int) -> int:
        """Return how many of the `charged` calls to keep, or 0 if even `calls` pass a budget."""
        more = charged - calls
        limits = [each for each in budget.limits_on(self._work.lane) if not each.is_share]
        spent = budget.costs_today() if limits else {}
        for limit in limits:
            a_call = getattr(self._a_call, limit.unit)
            left = (
                limit.amount * (1 + budget.GRACE) - limit.used(spent) + a_call * (charged - calls)
            )
            if left < 0:
                return 0
            more = min(more, int(left * SHARE_OF_WHAT_IS_LEFT / a_call)) if a_call else more
        return calls + more


@dataclass(frozen=True)
class MeteredModel:
    model: Model
    meter: Meter

    @property
    def key(self) -> str:
        return self.model.key

    @property
    def name(self) -> str:
        return self.model.name

    def reply(self, prompt: Prompt) -> Reply:
        return self.meter.send(self.model, prompt)


@contextmanager
def metering(lane: str, calls: int, **about: Any) -> Iterator[Meter]:
    """Yield a meter for short work of about that many calls. Raises BudgetSpent."""
    work = budget.reserve(lane, likely_call() * calls, SHORT_WORK_LASTS, **about)
    meter = Meter(work)
    try:
        meter.pay_ahead(calls)
        yield meter
    finally:
        meter.settle()
        WorkSpend.objects.filter(pk=work.pk).update(reserved_until=None)


def log_rows(calls: Sequence[Call], purpose: str, match_id: int | None) -> None:
    ModelCall.objects.bulk_create(
        ModelCall(
            model=settings.ENGINE.model_name,
            purpose=purpose,
            match_id=match_id,
            prompt_digest=call.prompt_digest,
            outcome=call.outcome,
            seconds=call.seconds,
            input_tokens=call.input_tokens,
            output_tokens=call.output_tokens,
            dollars=billed(call).dollars,
        )
        for call in calls
    )
