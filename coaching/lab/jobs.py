"""Starting, claiming and paying for lab work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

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
from calls.budget import check_budget
from calls.metering import let_go_of_database, log_calls, metered_engine
from calls.models import Lane
from calls.outages import record_outage
from coaching.models import Job
from matches.nudge import nudge
from matches.stopping import taking_work
from moderation.messages import screen_answer
from moderation.screener import Screener, staff_terms
from players.bad_replies import are_all_bad, check_house_agent_moves
from players.model import Call, CallOutcome, ModelUnavailable
from players.turn import Decision, Engine, Turn
from referee.game import Game
from referee.shapes import JsonObject

RUN_JOB = "coaching.tasks.run_job"
MOST_RUNNING = 4
# Work that has been silent for this long has lost its worker.
CLAIM_LASTS = timedelta(minutes=5)
# What a job's row takes on when its work is stored: the claim ends, and the charge stands.
SETTLED = {"claim": None, "calls": F("calls") + F("cost"), "charge": None, "cost": 0}

_claims_of_this_process: set[UUID] = set()


class JobStopped(Exception):
    """It was cancelled, or another worker has it."""


def cost_in_calls(calls: int) -> int:
    """The practice bots call no model, so their lab work is free."""
    return 0 if settings.ENGINE.is_practice else calls


@transaction.atomic
def start_job(agent: Agent, game: Game, kind: Job.Kind, request: JsonObject, calls: int) -> Job:
    """`calls` is what its first step needs. Raises AllowanceSpent or BudgetSpent."""
    assert agent.owner_id
    coach = lock_coach(agent.owner_id)
    for job in _running_jobs(coach):
        if (job.agent_id, job.game_key, job.kind) == (agent.pk, game.key, kind) and all(
            job.request.get(key) == value for key, value in request.items() if key != "seed"
        ):
            return job
    check_lab_has_room(coach, calls)
    job = agent.jobs.create(
        game_key=game.key,
        rules_version=game.rules.version,
        kind=kind,
        request=request,
        model=settings.ENGINE.model_name,
    )
    nudge(RUN_JOB, job.pk)
    return job


def check_lab_has_room(coach: Coach, calls: int) -> None:
    """Raises AllowanceSpent or BudgetSpent."""
    if _running_jobs(coach).count() >= MOST_RUNNING:
        raise AllowanceSpent("The lab is busy with your other work. Wait for it, or cancel some.")
    check_budget(Lane.BACKGROUND)
    if (left := lab_calls_left(coach).left) < cost_in_calls(calls):
        if not left:
            raise AllowanceSpent("You have no lab calls left until midnight UTC.")
        raise AllowanceSpent(
            f"That needs about {calls} lab calls, and you have {left} left until midnight UTC."
        )


def _running_jobs(coach: Coach) -> QuerySet[Job]:
    return Job.objects.filter(agent__owner=coach, status=Job.Status.RUNNING)


def cancel(job: Job) -> None:
    running = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING)
    running.update(status=Job.Status.CANCELLED, notice="")


def wake_waiting_jobs() -> None:
    """The next sweep takes them up. One that still lacks lab calls goes back to waiting."""
    now = timezone.now()
    waiting = Job.objects.filter(status=Job.Status.RUNNING, claim=None, free_at__gt=now)
    waiting.update(free_at=now, notice="")


def give_up_claims() -> None:
    """For a process that is stopping. Each claim runs out now, and its holder cannot renew it."""
    if claims := list(_claims_of_this_process):
        Job.objects.filter(claim__in=claims).update(claim=uuid4(), free_at=timezone.now())


def abandoned() -> QuerySet[Job]:
    is_held = Q(status=Job.Status.RUNNING, claim__isnull=False) | Q(charge__isnull=False)
    return Job.objects.filter(is_held, free_at__lte=timezone.now())


def release_if_abandoned(job_id: int) -> None:
    """The coach does not pay for work that was lost with its worker."""
    lost = abandoned().filter(pk=job_id)
    with transaction.atomic():
        if job := lost.select_for_update(no_key=True).first():
            Job.objects.filter(pk=job_id).update(claim=None, charge=None, cost=0)
            if job.charge:
                refund(Charge(job.charge, job.cost))


@dataclass
class ClaimedJob:
    """A worker's hold on one job. It is also the job's engine, which screens what agents say."""

    job: Job
    coach: Coach
    sieve: Screener
    calls: list[Call] = field(default_factory=list)

    @classmethod
    def claim(cls, job_id: int) -> "ClaimedJob":
        release_if_abandoned(job_id)
        claim, now = uuid4(), timezone.now()
        free = Job.objects.filter(
            pk=job_id, status=Job.Status.RUNNING, claim=None, free_at__lte=now
        )
        with taking_work():
            if not free.update(claim=claim, free_at=now + CLAIM_LASTS, notice=""):
                raise JobStopped
            _claims_of_this_process.add(claim)
        job = Job.objects.select_related("agent__owner__plan").get(pk=job_id)
        job.claim = claim
        assert job.agent.owner
        screener = Screener.of(job.agent.owner_id, staff_terms())
        return cls(job, job.agent.owner, screener)

    def let_go(self) -> None:
        """A job that was cancelled midway pays for the replies that it had."""
        _claims_of_this_process.discard(self.job.claim)
        self._row().exclude(status=Job.Status.RUNNING).update(**SETTLED)

    def _row(self) -> QuerySet[Job]:
        """Empty once the claim is no longer ours."""
        return Job.objects.filter(pk=self.job.pk, claim=self.job.claim)

    @cached_property
    def engine(self) -> Engine:
        return metered_engine(Lane.BACKGROUND, while_waiting=self._hold_on)

    @property
    def key(self) -> str:
        return self.engine.key

    @property
    def model_name(self) -> str:
        return self.engine.model_name

    def decide(self, turn: Turn) -> Decision:
        if not settings.ENGINE.is_practice:
            self._hold_on()
        try:
            decision = self.engine.decide(turn)
        except ModelUnavailable as error:
            self.calls += error.calls
            raise
        self.calls += decision.calls
        screener = self.sieve.allowing(turn.view.names)
        answer, _ = screen_answer(decision.answer, turn.texts.playbooks, screener)
        return replace(decision, answer=answer)

    def _hold_on(self) -> None:
        """A cancelled job stops before its next call, and a long one keeps its claim."""
        # A slow model's one reply may be allowed longer than a claim lasts.
        one_reply = settings.ENGINE.patience.deadline + 2 * settings.ENGINE.timeout
        try:
            self.update(free_at=timezone.now() + max(CLAIM_LASTS, timedelta(seconds=one_reply)))
        finally:
            let_go_of_database()

    @contextmanager
    def paying(self, estimate: int) -> Iterator[None]:
        """Holds the estimate, and then charges for the replies that came.

        Nothing is charged if the model failed, or if it gives a house agent no good reply either.
        """
        charge, is_free = self.reserve(estimate), False
        checks: list[Call] = []
        try:
            yield
            if are_all_bad(self.calls):
                check_house_agent_moves(self.engine, checks)
        except ModelUnavailable as error:
            is_free = True
            record_outage(error)
            raise
        finally:
            calls, self.calls = self.calls, []
            log_calls([*calls, *checks], Lane.BACKGROUND, self.job.kind)
            self.pay(charge, 0 if is_free else _replies(calls))

    @transaction.atomic
    def reserve(self, estimate: int) -> Charge:
        """Raises AllowanceSpent or BudgetSpent."""
        check_budget(Lane.BACKGROUND)
        limit, amount = self.coach.plan.lab_calls_a_day, cost_in_calls(estimate)
        # The job's row is locked before the allowance's, here as everywhere.
        self.update(cost=amount)
        charge = spend(holder_of(self.coach), Allowance.Kind.LAB, limit=limit, amount=amount)
        if charge is None:
            raise AllowanceSpent("You have too few lab calls left today.")
        self.update(charge=charge.row)
        return charge

    @transaction.atomic
    def pay(self, reserved: Charge, replies: int) -> None:
        if self._row().update(cost=replies):
            settle(reserved, replies)

    def update(self, **changes: Any) -> None:
        if not self._row().filter(status=Job.Status.RUNNING).update(**changes):
            raise JobStopped

    def finish(self, result: JsonObject) -> None:
        self.update(**SETTLED, status=Job.Status.DONE, result=result, notice="")

    def fail(self, reason: str) -> None:
        self.update(**SETTLED, status=Job.Status.FAILED, notice=reason)

    def pause(self, until: datetime, reason: str) -> None:
        self.update(**SETTLED, free_at=until, notice=reason)

    def go_on(self) -> None:
        """At the back of the queue, so that a long job takes turns with the others."""
        self.pause(timezone.now(), "")
        nudge(RUN_JOB, self.job.pk)


def _replies(calls: Sequence[Call]) -> int:
    return sum(call.outcome != CallOutcome.ERROR for call in calls)


Bench = ClaimedJob
"""Its released name."""
