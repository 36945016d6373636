"""The test of a change is one job, which takes up to three steps: moves, matches and a trial.

Its request holds the `old` and `new` texts, the agent's `name`, the `positions`, the `seats` whose
matches are played again, and the trial's `seed` and `measure`. Its result holds the `moves` of
each position, `notes` on them, and the `matches`. Work that is older than tests has no `seed`
unless it was a trial, and has `lists_all` if it showed its unchanged moves too. It has
`leaves_out_a_case` if the agent had confidential matches, which no test uses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings

from agents.models import Agent
from coaching.experiment.forecast import calls_per_pair
from coaching.lab import check, rematches, trials
from coaching.lab.change import Change
from coaching.lab.jobs import ClaimedJob, cost_in_calls, lab_refusal, start_job
from coaching.lab.positions import choose_positions, latest_seats
from coaching.models import Job
from referee.chance import fresh_seed
from referee.game import Game

RUNNERS: dict[str, Callable[[ClaimedJob], None]] = {
    Job.Kind.CHECK: check.run,
    Job.Kind.MATCHES: rematches.run,
    Job.Kind.TRIAL: trials.run,
}


@dataclass(frozen=True)
class Step:
    """A step that a button offers."""

    agent: Agent
    kind: str
    calls: int
    """For a trial, those of one pair."""

    @property
    def cost(self) -> int:
        return cost_in_calls(self.calls)

    @cached_property
    def refusal(self) -> str:
        assert self.agent.owner
        return lab_refusal(self.agent.owner, self.calls)


def first_step(agent: Agent, game: Game) -> Step:
    if settings.ENGINE.is_practice:
        return Step(agent, Job.Kind.CHECK, 0)
    positions = choose_positions(agent, game, latest_seats(agent, game))
    return Step(agent, Job.Kind.CHECK, check.most_calls(len(positions)))


def start(agent: Agent, change: Change, match_id: int | None = None) -> Job:
    """Start a test, with `match_id` first among its matches. Raises as `start_job` does."""
    seats = latest_seats(agent, change.game, first=match_id)
    positions = choose_positions(agent, change.game, seats)
    request = change.as_json() | {
        "name": agent.name,
        "positions": positions,
        "seats": [seat.pk for seat in seats[: rematches.MOST_MATCHES]],
        "seed": str(fresh_seed()),
        "measure": "aim",
    }
    if agent.seats.filter(match__game_key=change.game.key, match__is_confidential=True).exists():
        request["leaves_out_a_case"] = True
    return start_job(agent, change.game, request, check.most_calls(len(positions)))


def next_step(job: Job) -> Step | None:
    """Return the step that was stopped, or else the one after the last that was done."""
    is_done = job.status == Job.Status.DONE
    if job.is_running or "seed" not in job.request or obstacle_to(job):
        return None
    if job.kind == Job.Kind.CHECK and not is_done:
        return Step(job.agent, job.kind, check.most_calls(len(job.request["positions"])))
    if is_done and job.kind == Job.Kind.TRIAL:
        return None
    if is_done and job.is_on_practice_engine and check.is_same_to_bots(Change.of(job)):
        return None
    if job.request.get("seats") and "matches" not in job.result:
        return Step(job.agent, Job.Kind.MATCHES, rematches.likely_calls(job))
    return Step(job.agent, Job.Kind.TRIAL, calls_per_pair(job.game))


def obstacle_to(job: Job) -> str:
    """Return why the job cannot run any more, or an empty string."""
    if job.kind not in RUNNERS:
        return "The site no longer does this kind of work."
    if job.model != settings.ENGINE.model_name:
        return "The site has changed its model since this began."
    if job.has_old_rules:
        return "The rules have changed since this began."
    return "" if job.agent.owner and job.agent.owner.is_active else "Your account was suspended."
