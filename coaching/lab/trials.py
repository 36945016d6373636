"""A test's last step, the trial: one pair at a time, and so in seed order.

Each pair is a row. Version A is the new texts, and B the old.
"""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db import transaction
from django.utils import timezone

from accounts.allowance import AllowanceSpent
from agents.models import Agent
from calls.budget import BudgetHeld, BudgetSpent, ModelPaused, next_midnight
from calls.outages import MODEL_DOWN, quota_reason
from coaching.experiment.forecast import calls_per_pair
from coaching.experiment.judgement import Judgement, judge
from coaching.experiment.pairs import Pair
from coaching.experiment.scores import Measure, PairScore
from coaching.experiment.series import Series
from coaching.lab.change import Change
from coaching.lab.jobs import ClaimedJob
from coaching.lab.rematches import store_run
from coaching.models import Job, TrialPair
from players.model import ModelUnavailable, QuotaSpent
from players.turn import Engine

MOST_PAIRS = 300
PAIRS_SHOWN = 3
PAUSE_AFTER_VOID_PAIR = timedelta(minutes=2)
NOT_CHARGED = "Nothing was charged for unfinished pairs."


@dataclass(frozen=True)
class Trial:
    job: Job
    pairs: list[TrialPair]

    @classmethod
    def of(cls, job: Job) -> "Trial":
        return cls(job, list(job.pairs.all()))

    @cached_property
    def change(self) -> Change:
        return Change.of(self.job)

    @property
    def measure(self) -> Measure:
        measure: Measure = self.job.request["measure"]
        return measure

    def judgement(self) -> Judgement:
        return judge((PairScore.from_json(p.score) for p in self.pairs if p.score), self.measure)

    def differed_most(self) -> list[TrialPair]:
        kept = [pair for pair in self.pairs if pair.replays]
        return sorted(kept, key=lambda pair: -self.difference(pair))[:PAIRS_SHOWN]

    def difference(self, pair: TrialPair) -> float:
        return abs(PairScore.from_json(pair.score).lead(self.measure)) if pair.score else 0

    def series(self, engine: Engine) -> Series:
        """Return a series that resumes after the stored pairs."""
        job, a, b = self.job, self.change.new.texts, self.change.old.texts
        played = [PairScore.from_json(pair.score) if pair.score else None for pair in self.pairs]
        seed = int(job.request["seed"])
        return Series(job.game, engine, seed, a, b, job.agent.name, played=played)


def has_improved(agent: Agent) -> bool:
    """Return whether any trial has shown that one of the agent's changes helped."""
    ended = agent.jobs.filter(kind=Job.Kind.TRIAL, status=Job.Status.DONE)
    return any(Trial.of(job).judgement().verdict == "a" for job in ended)


def run(claimed_job: ClaimedJob) -> None:
    """Play and store the trial's next pair."""
    job, trial = claimed_job.job, Trial.of(claimed_job.job)
    row = TrialPair(job=job, index=len(trial.pairs))
    series = trial.series(claimed_job)
    try:
        with claimed_job.paying(calls_per_pair(job.game)):
            pair = series.play_next()
    except AllowanceSpent as reason:
        _wait_for_tomorrow(claimed_job, str(reason))
    except (ModelPaused, QuotaSpent) as pause:
        claimed_job.pause(
            pause.until, f"{quota_reason(pause.until)} {NOT_CHARGED} It goes on then."
        )
    except BudgetHeld as held:
        claimed_job.pause(held.until, "It is waiting for other work to end.")
    except BudgetSpent:
        _wait_for_tomorrow(claimed_job, "The site has used today's budget for tests.")
    except ModelUnavailable:
        _store_void_pair(claimed_job, series, row, f"{MODEL_DOWN} {NOT_CHARGED}")
    else:
        _store_pair(claimed_job, trial, row, pair)


def _wait_for_tomorrow(claimed_job: ClaimedJob, reason: str) -> None:
    claimed_job.pause(next_midnight(), f"{reason} It carries on at midnight UTC.")


@transaction.atomic
def _store_pair(claimed_job: ClaimedJob, trial: Trial, row: TrialPair, pair: Pair) -> None:
    row.score = pair.score.as_json()
    shown = trial.differed_most()
    to_beat = trial.difference(shown[-1]) if len(shown) == PAIRS_SHOWN else 0
    trial.pairs.append(row)
    if trial.judgement().verdict != "unclear" or len(trial.pairs) >= MOST_PAIRS:
        claimed_job.finish({})
    else:
        claimed_job.requeue()
    # Only the pairs that may be shown are kept as replays.
    if trial.difference(row) > to_beat:
        opening = trial.job.game.opening(pair.seed)
        row.replays = [
            [run.version, store_run(trial.job.agent, trial.change, opening, run).pk]
            for run in pair.runs
            if run.position.result
        ]
    row.save()


@transaction.atomic
def _store_void_pair(claimed_job: ClaimedJob, series: Series, row: TrialPair, reason: str) -> None:
    if series.has_given_up:
        claimed_job.fail(reason)
    else:
        claimed_job.pause(
            timezone.now() + PAUSE_AFTER_VOID_PAIR, f"{reason} It will try again soon."
        )
    row.save()
