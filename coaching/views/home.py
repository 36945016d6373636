"""The lab's front page for one game, and the work that starts from it."""

from functools import partial

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.allowance import lab_calls_left
from accounts.coaches import signed_in
from agents.models import Agent
from agents.roster import own_agent_or_404
from coaching.experiment import forecast
from coaching.experiment.scores import MEASURE_NAMES
from coaching.lab import drills, trials
from coaching.lab.jobs import cost_in_calls, lab_refusal
from coaching.lab.summaries import summary_of
from coaching.models import Job, KeptDrill
from coaching.views.forms import PracticeForm, TrialForm
from matches.match_request import MatchRequest
from matches.models import Match
from matches.offers import Offers
from matches.start_buttons import start_and_redirect
from referee.game import Game

JOBS_SHOWN = 10
TRIALS_SHOWN = 5
DAYS_WORTH_WAITING = 3


@never_cache
@login_required
def lab(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent, coach = own_agent_or_404(request, slug), signed_in(request)
    form = TrialForm(agent, game, request.POST or None)
    if form.is_valid():
        start = partial(trials.start, agent, game, **form.cleaned_data)
        return start_and_redirect(request, agent, start, back=request.path)
    calls_a_day = max(1, coach.plan.lab_calls_a_day)
    days = {
        MEASURE_NAMES[measure]: forecast.days_likely_needed(game, measure, calls_a_day)
        for measure in forecast.distinct_measures(game)
    }
    kept = drills.kept_drills(agent, game)
    context = {
        "agent": agent,
        "game": game,
        "form": form,
        "practice": PracticeForm(game),
        "practice_offer": Offers(agent).of(MatchRequest(game, Match.Kind.PRACTICE)),
        "balance": lab_calls_left(coach),
        "pair_cost": cost_in_calls(forecast.calls_per_pair(game)),
        "trial_refusal": lab_refusal(coach, forecast.calls_per_pair(game)),
        "days": days,
        "is_slow": max(days.values()) > DAYS_WORTH_WAITING,
        "follows_playbooks": settings.ENGINE.follows_playbooks(game),
        "kept": kept,
        "drill_cost": cost_in_calls(len(game.drills) + len(kept)),
        "drill_refusal": lab_refusal(coach, len(game.drills) + len(kept)),
        "jobs": [(job, summary_of(job)) for job in _recent_jobs(agent, game)],
    }
    return render(request, "coaching/lab.html", context)


def _recent_jobs(agent: Agent, game: Game) -> list[Job]:
    """Return the latest jobs, the latest trials and all running work.

    Trials are listed by themselves, since one takes days and quicker work would push it off.
    """
    jobs = agent.jobs.filter(game_key=game.key)
    found = {
        *jobs[:JOBS_SHOWN],
        *jobs.filter(kind=Job.Kind.TRIAL)[:TRIALS_SHOWN],
        *jobs.running(),
    }
    return sorted(found, key=lambda job: (not job.is_running, -job.pk))


@require_POST
@login_required(redirect_field_name=None)
def forget_drill(request: HttpRequest, slug: str, game: Game, drill_id: int) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    drill = KeptDrill.objects.filter(pk=drill_id)
    if drill.exclude(seat__agent=agent).exists():
        raise Http404
    # A second click finds it gone, which is no error.
    drill.delete()
    return redirect("lab", agent.slug, game)
