"""The lab's front page for one game, and the work that starts from it."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.allowance import lab_calls_left
from accounts.coaches import signed_in
from agents.models import Agent
from agents.roster import own_agent_or_404
from coaching.experiment import forecast
from coaching.experiment.scores import MEASURE_NAMES
from coaching.lab import drills, quick_check, trials
from coaching.lab.jobs import cost_in_calls
from coaching.lab.positions import current_texts
from coaching.lab.summaries import summary_of
from coaching.models import Job, KeptDrill
from matches.match_request import MatchRequest
from matches.models import Match
from pages.lab_forms import PracticeForm, TrialForm
from pages.offers import Offers, lab_refusal
from pages.views.editor import beside, editor_page
from pages.views.starting import go_to_match, go_to_new
from playbooks.editor import EditorForm
from referee.game import Game

JOBS_SHOWN = 10
TRIALS_SHOWN = 5
DAYS_WORTH_WAITING = 3
NOTHING_TO_CHECK = (
    "Nothing differs from the saved version. Change a line, and check before you save."
)


@never_cache
@login_required
def lab(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent, coach = own_agent_or_404(request, slug), signed_in(request)
    form = TrialForm(agent, game, request.POST or None)
    if form.is_valid():
        start = partial(trials.start, agent, game, **form.cleaned_data)
        return go_to_new(request, agent, start, back=request.path)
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
        "kept": kept,
        "drill_cost": cost_in_calls(len(game.drills) + len(kept)),
        "drill_refusal": lab_refusal(coach, len(game.drills) + len(kept)),
        "jobs": [(job, summary_of(job)) for job in _recent_jobs(agent, game)],
    }
    return render(request, "coaching/lab.html", context)


def _recent_jobs(agent: Agent, game: Game) -> list[Job]:
    """A trial takes days, so quicker work must not push it off the list."""
    jobs = agent.jobs.filter(game_key=game.key)
    found = {
        *jobs[:JOBS_SHOWN],
        *jobs.filter(kind=Job.Kind.TRIAL)[:TRIALS_SHOWN],
        *jobs.running(),
    }
    return sorted(found, key=lambda job: (not job.is_running, -job.pk))


@require_POST
@login_required(redirect_field_name=None)
def run_quick_check(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    form, saved = EditorForm(agent, game, request.POST), current_texts(agent, game)
    if (draft := form.try_out(saved)) is None:
        return editor_page(request, form, game)
    if draft == saved:
        messages.info(request, NOTHING_TO_CHECK)
        form.reopen()
        return editor_page(request, form, game)
    back = reverse("editor", args=[agent.slug, game]) + beside(request)
    start = partial(quick_check.start, agent, game, draft)
    return go_to_new(request, agent, start, beside(request), back)


@require_POST
@login_required(redirect_field_name=None)
def run_drills(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """On the editor's texts if they were sent, and otherwise on the saved ones."""
    agent = own_agent_or_404(request, slug)
    texts, back = current_texts(agent, game), reverse("lab", args=[agent.slug, game])
    if "playbook" in request.POST:
        form = EditorForm(agent, game, request.POST)
        if (draft := form.try_out(texts)) is None:
            return editor_page(request, form, game)
        texts, back = draft, reverse("editor", args=[agent.slug, game]) + beside(request)
    return go_to_new(
        request, agent, lambda: drills.start(agent, game, texts), beside(request), back
    )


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


@require_POST
@login_required(redirect_field_name=None)
def practice(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    back = reverse("lab", args=[agent.slug, game])
    return go_to_match(request, agent, game, back, kind=Match.Kind.PRACTICE)
