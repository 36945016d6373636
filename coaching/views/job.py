"""The page of one test: what each step found, and the button for the next."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.allowance import AllowanceSpent
from accounts.coaches import signed_in
from calls.budget import BudgetSpent
from coaching.experiment.forecast import days_likely_needed, measures
from coaching.experiment.scores import MEASURE_NAMES
from coaching.lab import jobs, steps
from coaching.lab.change import Change, Side
from coaching.lab.trials import Trial
from coaching.lab.words import gap_in_words, moves_in_words, verdict_in_words
from coaching.models import Job
from coaching.views.changed_moves import changed_moves
from matches.models import Match, Seat
from matches.redactions import Redactions
from matches.storage import stored_events
from playbooks.differences import word_differences


def _own_job(request: HttpRequest, job_id: int) -> Job:
    return get_object_or_404(
        Job.objects.select_related("agent"), pk=job_id, agent__owner=request.user
    )


@never_cache
@login_required
def job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    context: dict[str, Any] = {"job": job, "agent": job.agent, "game": job.game}
    if job.kind == Job.Kind.ADVICE:
        return render(request, "coaching/advice.html", context | _advice(job))
    change, calls_a_day = Change.of(job), max(1, signed_in(request).plan.lab_calls_a_day)
    context |= {
        "change": change,
        "edits": [(text, word_differences(old, new)) for text, old, new in change.edits],
        "moves_found": moves_in_words(job),
        "matches": _matches(job),
        "step": steps.next_step(job),
        "days": days_likely_needed(job.game, "aim", calls_a_day),
    }
    # A later step asks for its own part of the page each second, and the moves are slow to draw.
    is_poll = request.headers.get("HX-Target") == "deeper"
    if "moves" in job.result and not job.has_old_rules and not is_poll:
        context["changed"] = changed_moves(job)
    if job.kind == Job.Kind.TRIAL:
        context["trial"] = _trial(job)
    return render(request, "coaching/test.html", context)


@require_POST
@login_required(redirect_field_name=None)
def go_on(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    # The button names its step, so that a second click does not pay for the one after.
    if (step := steps.next_step(job)) and step.kind == request.POST.get("step"):
        try:
            jobs.start_step(job, step.kind, step.calls)
        except (AllowanceSpent, BudgetSpent) as refusal:
            messages.info(request, str(refusal))
            return _back_to(request, job)
    return _back_to(request, job, "#latest")


@require_POST
@login_required(redirect_field_name=None)
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    jobs.cancel(job)
    return _back_to(request, job, "#latest")


def _back_to(request: HttpRequest, job: Job, anchor: str = "") -> HttpResponse:
    """Keep the query, which says what replay the editor had beside it."""
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    return redirect(f"{job.get_absolute_url()}{query}{anchor}")


def _advice(job: Job) -> dict[str, Any]:
    if not job.result:
        return {}
    renamed = Redactions.of(Match.objects.get(pk=job.request["match"])).renamed
    return {"notes": [note | {"why": renamed(note["why"])} for note in job.result["notes"]]}


def _matches(job: Job) -> list[tuple[Seat, list[tuple[Seat, str] | None]]]:
    """Return the seat of each match that was played again, with its old and new endings."""
    found = []
    for each in job.result.get("matches", ()):
        seat = Seat.objects.select_related("match").get(pk=each["seat"])
        found.append((seat, [_ending(each[side], seat.number) for side in ("old", "new")]))
    return found


def _ending(match_id: int | None, number: int) -> tuple[Seat, str] | None:
    if not (match := Match.objects.filter(pk=match_id or 0).first()):
        return None
    redactions = Redactions.of(match)
    names = [seat.name for seat in redactions.seats]
    verdict = match.game.verdict(stored_events(match, redactions), names)
    return redactions.seats[number], f"{match.result_line}. {verdict}"


def _trial(job: Job) -> dict[str, Any]:
    trial = Trial.of(job)
    change, judgement = trial.change, trial.judgement()
    sides = {"a": change.new, "b": change.old}
    gaps = {
        measure: gap_in_words(change, gap, measure)
        for measure in measures(job.game)
        if (gap := judgement.gap_in(measure))
    }
    found = {
        "measure": MEASURE_NAMES[trial.measure],
        "judgement": judgement,
        "verdict": verdict_in_words(job, change, judgement),
        "gap": gaps.pop(trial.measure, ""),
        "other_gaps": [
            (MEASURE_NAMES[measure], gap)
            for measure, gap in gaps.items()
            if measure == "points" or not job.game.aim.is_plain
        ],
        "left_out": len(trial.pairs) - judgement.pairs,
        "differed": [
            (pair, [(change.name_of(sides[side]), match_id) for side, match_id in pair.replays])
            for pair in trial.differed_most()
        ],
    }
    winner = sides.get(judgement.verdict)
    if not winner or winner.drafts:
        return found
    playing = Side.saved(job.agent, job.game).versions
    best = {field: winner.versions[field] for field in change.fields}
    return found | {
        "winner": change.name_of(winner),
        "to_restore": [each for field, each in best.items() if each.body != playing[field].body],
    }
