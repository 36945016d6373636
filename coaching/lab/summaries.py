"""A piece of lab work as a list shows it: the versions that it ran on, and what it found."""

from dataclasses import dataclass

from coaching.lab import drills, quick_check, rethink
from coaching.lab.compared_texts import ComparedTexts, in_words, numbers_at_start
from coaching.lab.gain_words import gain_in_words
from coaching.lab.trial_words import verdict_in_words
from coaching.lab.trials import Trial
from coaching.models import Job
from matches.models import Seat
from referee.phrases import counted


@dataclass(frozen=True)
class Summary:
    versions: str
    result: str


def summary_of(job: Job) -> Summary:
    is_done = job.status == Job.Status.DONE
    match job.kind:
        case Job.Kind.TRIAL:
            return _trial(job)
        case Job.Kind.CHECK:
            return Summary(ComparedTexts(job).title, _check(job) if is_done else "")
        case Job.Kind.DRILLS:
            has_result = is_done and not job.has_old_rules
            return Summary(ComparedTexts(job).title, drills.outcome(job) if has_result else "")
        case Job.Kind.RETHINK:
            return _rethink(job, is_shown=is_done and not job.has_old_rules)
        case _:
            return Summary(
                in_words(job.game, numbers_at_start(job)), _advice(job) if is_done else ""
            )


def _trial(job: Job) -> Summary:
    trial = Trial.of(job)
    judgement, a, b = trial.judgement(), trial.versions["a"].number, trial.versions["b"].number
    verdict = f"{verdict_in_words(job, judgement, a)}, after {counted(judgement.pairs, 'pair')}."
    return Summary(f"version {a} against version {b}", verdict if judgement.pairs else "")


def _check(job: Job) -> str:
    if "gain" not in job.result:
        return quick_check.outcome(job)
    gain = gain_in_words(job)
    estimate = f"{gain.verdict} on the bots." if gain else "The bots gave no estimate."
    return f"{quick_check.outcome(job)} {estimate}".strip()


def _rethink(job: Job, *, is_shown: bool) -> Summary:
    seat = Seat.objects.select_related("match", "playbook", "general", "persona").get(
        pk=job.request["seat"]
    )
    now, then = (
        in_words(job.game, n) for n in (rethink.numbers_now(job), rethink.numbers_then(seat))
    )
    versions = now if now == then else f"{now} against {then}"
    return Summary(versions, f"{rethink.change_of(job, seat)}." if is_shown else "")


def _advice(job: Job) -> str:
    edit = "an edit" if job.result["old"] or job.result["new"] else "no edit"
    if notes := job.result.get("notes"):
        return f"It pointed at {counted(len(notes), 'line')}, and offered {edit}."
    return f"It offered {edit}."
