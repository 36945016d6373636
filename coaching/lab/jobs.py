"""Starting, claiming and paying for lab work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.allowance import (
    AllowanceSpent,
    Charge,
    holder_of,
    lab_calls_left,
    refund,
    settle,
    spend,
)
from accounts.locks import lock_coach
from accounts.models import Allowance, Coach
from agents.models import Agent
from calls.budget import BudgetSpent, check_budget
from calls.connections import release_connection
from calls.costs import likely_call
from calls.meter import Meter, metering
from calls.metering import metered_engine
from calls.models import Lane
from calls.outages import record_outage
from coaching.models import Job, JobQuerySet
from matches import lease
from matches.enqueue import enqueue_on_commit
from moderation.engine import ScreenedEngine
from moderation.screener import Screener, staff_terms
from players.bad_replies import are_all_bad, check_house_agent_moves
from players.model import Call, CallOutcome, ModelUnavailable
from players.turn import Decision, Engine, Turn
from referee.game import Game
from referee.shapes import JsonObject

RUN_JOB = "coaching.tasks.run_job"
MOST_RUNNING = 4
# The changes to a job's row when its work is stored: the lease ends, and the charge is final.
SETTLED = {"lease_token": None, "calls": F("calls") + F("cost"), "charge": None, "cost": 0}


def cost_in_calls(calls: int) -> int:
    """Return what that many calls cost a coach, which is nothing on the practice bots."""
    return 0 if settings.ENGINE.is_practice else calls


@transaction.atomic
def start_job(agent: Agent, game: Game, request: JsonObject, calls: int) -> Job:
    """Queue a test's first step, or return the running test of the same change.

    Raises AllowanceSpent or BudgetSpent.
    """
    assert agent.owner_id
    coach = lock_coach(agent.owner_id)
    for job in _running_jobs(coach).filter(agent=agent, game_key=game.key):
        if all(job.request.get(side) == request[side] for side in ("old", "new")):
            return job
    check_lab_has_room(coach, calls)
    job = agent.jobs.create(
        game_key=game.key,
        rules_version=game.rules.version,
        kind=Job.Kind.CHECK,
        request=request,
        model=settings.ENGINE.model_name,
    )
    enqueue_on_commit(RUN_JOB, job.pk)
    return job


@transaction.atomic
def start_step(job: Job, kind: str, calls: int) -> None:
    """Queue a step of a test that is at rest. Raises AllowanceSpent or BudgetSpent."""
    assert job.agent.owner_id
    coach = lock_coach(job.agent.owner_id)
    unchanged = Job.objects.filter(pk=job.pk, kind=job.kind, status=job.status)
    if unchanged.exists():
        # Its worker would find it running again, and leave its charge to be refunded as lost.
        if not unchanged.filter(lease.FREE).exists():
            raise AllowanceSpent("It is still stopping. Try again in a moment.")
        check_lab_has_room(coach, calls)
        unchanged.update(kind=kind, status=Job.Status.RUNNING, notice="", free_at=timezone.now())
        enqueue_on_commit(RUN_JOB, job.pk)


def check_lab_has_room(coach: Coach, calls: int) -> None:
    """Raise AllowanceSpent or BudgetSpent unless the coach may start work of that many calls."""
    if _running_jobs(coach).count() >= MOST_RUNNING:
        raise AllowanceSpent("Your other tests are still running. Wait for one, or stop it.")
    if calls:
        check_budget(Lane.BACKGROUND, likely_call() * calls)
    if (left := lab_calls_left(coach).left) < cost_in_calls(calls):
        if not left:
            raise AllowanceSpent("You have no test calls left until midnight UTC.")
        raise AllowanceSpent(
            f"That may need {calls} test calls, and you have {left} left until midnight UTC."
        )


def _running_jobs(coach: Coach) -> QuerySet[Job]:
    return Job.objects.running().filter(agent__owner=coach)


def cancel(job: Job) -> None:
    Job.objects.running().filter(pk=job.pk).update(status=Job.Status.CANCELLED, notice="")


def wake_waiting_jobs() -> None:
    """Make paused jobs due for the next sweep. One that still lacks test calls pauses again."""
    now = timezone.now()
    Job.objects.running().filter(lease_token=None, free_at__gt=now).update(free_at=now, notice="")


def abandoned() -> QuerySet[Job]:
    """Return the jobs whose lease expired while they had a worker or a charge."""
    is_held = Q(status=Job.Status.RUNNING, lease_token__isnull=False) | Q(charge__isnull=False)
    return Job.objects.filter(is_held, lease.EXPIRED)


def release_if_abandoned(job_id: int) -> None:
    """Free a job that lost its worker, and refund the work that was lost with it."""
    lost = abandoned().filter(pk=job_id)
    with transaction.atomic():
        if job := lost.select_for_update(no_key=True).first():
            Job.objects.filter(pk=job_id).update(lease_token=None, charge=None, cost=0)
            if job.charge:
                refund(Charge(job.charge, job.cost))


@dataclass
class ClaimedJob:
    """A job that this worker has leased. It is also the job's engine, and screens each move."""

    job: Job
    coach: Coach
    screener: Screener
    calls: list[Call] = field(default_factory=list)
    meter: Meter | None = None
    """Set inside `paying`, unless the practice bots play."""

    @classmethod
    @contextmanager
    def holding(cls, job_id: int) -> Iterator["ClaimedJob"]:
        """Lease the job for the block. Raises LeaseLost if it is not free."""
        release_if_abandoned(job_id)
        with lease.holding(Job.objects.due(), job_id, notice="") as token:
            job = Job.objects.select_related("agent__owner__plan").get(pk=job_id)
            job.lease_token = token
            assert job.agent.owner
            claimed = cls(job, job.agent.owner, Screener.of(job.agent.owner_id, staff_terms()))
            try:
                yield claimed
            finally:
                # A job that was cancelled midway pays for the replies that it had.
                claimed._row().exclude(status=Job.Status.RUNNING).update(**SETTLED)

    def _row(self) -> JobQuerySet:
        """Return a queryset of the job's row, which is empty once the lease is lost."""
        return Job.objects.filter(pk=self.job.pk, lease_token=self.job.lease_token)

    @property
    def engine(self) -> Engine:
        return metered_engine(Lane.BACKGROUND, self._renew_lease, self.meter)

    @property
    def key(self) -> str:
        return self.engine.key

    @property
    def model_name(self) -> str:
        return self.engine.model_name

    def decide(self, turn: Turn) -> Decision:
        if not settings.ENGINE.is_practice:
            self._renew_lease()
        try:
            decision = ScreenedEngine(self.engine, self.screener).decide(turn)
        except ModelUnavailable as error:
            self._count(error.calls)
            raise
        self._count(decision.calls)
        return decision

    def _count(self, calls: Sequence[Call]) -> None:
        self.calls += calls
        if self.meter:
            self.meter.log(calls)

    def _renew_lease(self) -> None:
        """Renew the lease. Raises LeaseLost, so that a cancelled job stops before its next call."""
        try:
            self.update()
        finally:
            release_connection()

    @contextmanager
    def paying(self, estimate: int) -> Iterator[None]:
        """Reserve `estimate` test calls for the block, and then charge for the replies that came.

        Nothing is charged if the model failed, or if it gives a house agent no good reply either.
        """
        charge, is_free = self.reserve(estimate), False
        try:
            with self._metering(estimate):
                yield
                if are_all_bad(self.calls):
                    self._check_model_plays()
        except (ModelUnavailable, BudgetSpent) as error:
            is_free = True
            if isinstance(error, ModelUnavailable):
                record_outage(error)
            raise
        finally:
            calls, self.calls = self.calls, []
            self.pay(charge, 0 if is_free else _replies(calls))

    @contextmanager
    def _metering(self, estimate: int) -> Iterator[None]:
        about = {"kind": self.job.kind, "game_key": self.job.game_key, "coach_id": self.coach.pk}
        is_free = settings.ENGINE.is_practice
        with nullcontext() if is_free else metering(Lane.BACKGROUND, estimate, **about) as meter:
            self.meter = meter
            try:
                yield
            finally:
                self.meter = None

    def _check_model_plays(self) -> None:
        checks: list[Call] = []
        try:
            check_house_agent_moves(self.engine, checks)
        finally:
            assert self.meter
            self.meter.log(checks)

    @transaction.atomic
    def reserve(self, estimate: int) -> Charge:
        """Take `estimate` test calls from the allowance. Raises AllowanceSpent or BudgetSpent."""
        check_budget(Lane.BACKGROUND)
        limit, amount = self.coach.plan.lab_calls_a_day, cost_in_calls(estimate)
        # The job's row is locked before the allowance's, here as everywhere.
        self.update(cost=amount)
        charge = spend(holder_of(self.coach), Allowance.Kind.LAB, limit=limit, amount=amount)
        if charge is None:
            raise AllowanceSpent("You have too few test calls left today.")
        self.update(charge=charge.row)
        return charge

    @transaction.atomic
    def pay(self, reserved: Charge, replies: int) -> None:
        if self._row().update(cost=replies):
            settle(reserved, replies)

    def update(self, **changes: Any) -> None:
        """Update the job's row. Raises LeaseLost if it was cancelled, or another worker has it."""
        lease.write(self._row().running(), **changes)

    def finish(self, result: JsonObject) -> None:
        """End the step, and add what it found to the job's result."""
        self.update(**SETTLED, status=Job.Status.DONE, result=self.job.result | result)

    def fail(self, reason: str) -> None:
        self.update(**SETTLED, status=Job.Status.FAILED, notice=reason)

    def pause(self, until: datetime, reason: str) -> None:
        self.update(**SETTLED, free_at=until, notice=reason)

    def requeue(self) -> None:
        """Put the job at the back of the queue, so that a long job takes turns with the others."""
        self.pause(timezone.now(), "")
        enqueue_on_commit(RUN_JOB, self.job.pk)


def _replies(calls: Sequence[Call]) -> int:
    return sum(call.outcome != CallOutcome.ERROR for call in calls)


def lab_refusal(coach: Coach, calls: int) -> str:
    """Return why lab work of that many calls would be refused now, or an empty string."""
    try:
        check_lab_has_room(coach, calls)
    except (AllowanceSpent, BudgetSpent) as refusal:
        return refusal.reason
    return ""
