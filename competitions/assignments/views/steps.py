"""The steps that a student takes."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from agents.models import Agent
from agents.roster import agents_in_play
from competitions.assignments import handing_in, playing
from competitions.assignments.forms import ReflectionForm
from competitions.assignments.lookups import work_named
from competitions.assignments.models import Step, Work
from competitions.assignments.views.access import work_or_404
from competitions.assignments.views.context import agent_for
from competitions.assignments.views.page import assignment_page
from competitions.ladder.ranked import rivals_for
from matches.models import Match
from matches.person_form import PersonForm
from matches.start import Start
from matches.start_buttons import redirect_to_started, start_match_and_redirect
from playbooks.texts import all_texts
from referee.game import Game


@require_POST
@login_required(redirect_field_name=None)
def negotiate(request: HttpRequest, assignment_id: int) -> HttpResponse:
    work = work_or_404(request, assignment_id, Step.NEGOTIATE)
    form = PersonForm(signed_in(request), request.POST)
    if not (person := form.person()):
        return assignment_page(request, assignment_id, form)
    return _redirect(request, work, partial(playing.negotiate, work, person), "You play")


def start_requested(request: HttpRequest, agent: Agent, game: Game, back: str = "") -> HttpResponse:
    """Start the match that a start button asks for, whether or not it is an assignment's."""
    sent = request.POST.get("assignment", "")
    work = work_named(sent, agent.owner_id)
    if work and work.assignment.game is game:
        start = partial(playing.play_agent, work, agent)
        return _redirect(request, work, start, f"{agent.name} plays")
    if sent:
        messages.info(request, "You no longer have that assignment, so this is ordinary practice.")
    return start_match_and_redirect(request, agent, game, rivals_for, back, assignment="")


def _redirect(
    request: HttpRequest, work: Work, start: Callable[[], Start], who_plays: str
) -> HttpResponse:
    def started() -> Match:
        match, is_new = start()
        if not is_new:
            messages.info(request, f"{who_plays} one match at a time, and this one is not over.")
        return match

    return redirect_to_started(request, started, work.assignment.get_absolute_url())


@never_cache
@login_required
def hand_in(request: HttpRequest, assignment_id: int) -> HttpResponse:
    work = work_or_404(request, assignment_id, Step.HAND_IN)
    assignment, agent = work.assignment, agent_for(work, request.GET.get("agent", ""))
    if agent and request.method == "POST":
        try:
            handing_in.hand_in(work, agent, request.POST.get("versions", "").split())
        except handing_in.NotHandedIn as refusal:
            messages.error(request, str(refusal))
            return redirect(assignment if assignment.is_due else request.get_full_path())
        messages.success(request, "It is handed in.")
        return redirect(assignment)
    if assignment.is_due:
        versions = work.handed_in
    else:
        versions = handing_in.to_hand_in(work, agent) if agent else []
    if not (agent and versions):
        return redirect(assignment)
    context = {
        "assignment": assignment,
        "work": work,
        "agent": agent,
        "agents": agents_in_play(work.coach),
        "texts": [(all_texts()[version.text].title, version) for version in versions],
        "is_handed_in": versions == work.handed_in,
        "has_draft": agent.drafts.filter(text__in=assignment.texts).exists(),
    }
    return render(request, "assignments/hand_in.html", context)


@never_cache
@login_required
def reflection(request: HttpRequest, assignment_id: int) -> HttpResponse:
    work = work_or_404(request, assignment_id, Step.REFLECT)
    form = ReflectionForm(request.POST or None, initial={"reflection": work.reflection})
    typing_key = f"reflection:{work.pk}"
    if form.is_valid():
        handing_in.reflect(work, form.cleaned_data["reflection"])
        messages.success(request, "Your reflection is saved.", typing_key)
        return redirect(work.assignment)
    context = {"assignment": work.assignment, "form": form, "typing_key": typing_key}
    return render(request, "assignments/reflection.html", context)
