"""One piece of lab work: its progress, and then what it found."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.models import Coach
from coaching.experiment.forecast import measures
from coaching.experiment.scores import MEASURE_NAMES
from coaching.lab import drills, jobs, rethink
from coaching.lab.compared_texts import ComparedTexts, in_words
from coaching.lab.jobs import lab_refusal
from coaching.lab.moves import answer_from, describe_move
from coaching.lab.trial_words import gap_in_words, verdict_in_words
from coaching.lab.trials import Trial
from coaching.models import Job
from coaching.views.check_findings import check_findings
from coaching.views.scenes import Scene
from matches.models import Match, Seat
from matches.redactions import Redactions
from matches.storage import position_before
from matches.transcript import move_anchor
from playbooks.editor import EditorForm
from playbooks.models import Draft
from playbooks.versions import current_versions


def _own_job(request: HttpRequest, job_id: int) -> Job:
    return get_object_or_404(
        Job.objects.select_related("agent"), pk=job_id, agent__owner=request.user
    )


@never_cache
@login_required
def job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    context: dict[str, Any] = {"job": job, "agent": job.agent, "game": job.game}
    if job.has_old_rules and job.kind in (Job.Kind.RETHINK, Job.Kind.DRILLS, Job.Kind.CHECK):
        return render(request, "coaching/job.html", context)
    if job.kind == Job.Kind.TRIAL:
        context |= _trial(job)
    elif job.kind == Job.Kind.RETHINK:
        context |= _rethink(job, signed_in(request))
    elif job.kind == Job.Kind.DRILLS and job.result:
        context |= _drills(job)
    elif job.kind == Job.Kind.CHECK:
        context |= check_findings(job)
    elif job.kind == Job.Kind.ADVICE and job.result:
        renamed = Redactions.of(Match.objects.get(pk=job.request["match"])).renamed
        context["notes"] = [note | {"why": renamed(note["why"])} for note in job.result["notes"]]
    return render(request, f"coaching/{job.kind}.html", context)


@require_POST
@login_required(redirect_field_name=None)
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    jobs.cancel(job)
    return redirect(job)


def _trial(job: Job) -> dict[str, Any]:
    trial = Trial.of(job)
    judgement, a, b = trial.judgement(), trial.versions["a"], trial.versions["b"]
    winner = trial.versions.get(judgement.verdict)
    return {
        "a": a,
        "b": b,
        "measure": MEASURE_NAMES[trial.measure],
        "judgement": judgement,
        "verdict": verdict_in_words(job, judgement, a.number),
        "winner": winner,
        "winner_is_playing": winner
        and current_versions(job.agent)[job.game_key].body == winner.body,
        "gaps": [
            (MEASURE_NAMES[measure], gap_in_words(gap, measure, a.number, b.number))
            for measure in measures(job.game)
            if (measure != "aim" or not job.game.aim.is_plain)
            and (gap := judgement.gap_in(measure))
        ],
        "left_out": len(trial.pairs) - judgement.pairs,
        "differed": [
            (pair, [(trial.versions[side], match_id) for side, match_id in pair.replays])
            for pair in trial.differed_most()
        ],
    }


def _rethink(job: Job, coach: Coach) -> dict[str, Any]:
    seat = Seat.objects.select_related("match").get(pk=job.request["seat"])
    step = job.request["step"]
    position, answers = position_before(seat.match, step)
    old, calls = answers[seat.number], rethink.calls_to_play_on(seat, step)
    redactions = Redactions.of(seat.match)
    names = [each.name for each in redactions.seats]
    context = {
        "seat": seat,
        "step": step,
        "anchor": move_anchor(step, seat.number),
        "then": describe_move(job.game, position, seat.number, names, old),
        "then_version": in_words(job.game, rethink.numbers_then(seat)) if seat.playbook else "",
        "scene": Scene.of(job.game, position, seat.number, names),
        "unsaved": _unsaved_edits(job),
        "play_on_cost": jobs.cost_in_calls(calls),
        "lab_refusal": "" if job.is_running else lab_refusal(coach, calls),
    }
    if job.result:
        new = answer_from(position, seat.number, redactions.renamed_fields(job.result["move"]))
        context["now_version"] = in_words(job.game, rethink.numbers_now(job))
        context["change"] = rethink.change_of(job, seat)
        context["now"] = describe_move(job.game, position, seat.number, names, new)
    return context


def _unsaved_edits(job: Job) -> list[Draft]:
    """Return the drafts that the editor opens with."""
    choices = EditorForm(job.agent, job.game).choices.values()
    return [choice.shown for choice in choices if choice.shown]


def _drills(job: Job) -> dict[str, Any]:
    game = job.game
    results = [
        (each, Scene.of(game, each.drill.position(game.rules), each.drill.seat, each.drill.names))
        for each in drills.results(job)
    ]
    return {"results": results, "compared": ComparedTexts(job), "outcome": drills.outcome(job)}
