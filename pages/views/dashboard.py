from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.allowance import AllowanceSpent, matches_left
from accounts.coaches import signed_in
from agents.models import Agent
from agents.roster import own_agent_or_404
from calls.budget import BudgetSpent
from matches.lists import seats_of
from matches.records import record_of
from matches.start import running_match, start_or_rejoin
from playbooks.models import Draft
from playbooks.onboarding import OnboardingForm
from playbooks.versions import current_versions
from referee.catalog import all_games
from referee.game import Game

RECENT_MATCHES = 8


@login_required
def dashboard(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    agent = coach.agents.first()
    if agent is None:
        return redirect("onboarding")
    record, versions = record_of(agent), current_versions(agent)
    context = {
        "agent": agent,
        "persona": versions["persona"],
        "balance": matches_left(coach),
        "drafts": agent.drafts.exclude(state=Draft.State.REFUSED),
        "running": running_match(agent),
        "cards": [
            (game, versions[game.key], record.of_version(versions[game.key].pk))
            for game in all_games()
        ],
        "seats": seats_of(agent)[:RECENT_MATCHES],
    }
    return render(request, "pages/dashboard.html", context)


@login_required
def onboarding(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    if coach.agents.exists():
        return redirect("dashboard")
    form = OnboardingForm(coach, request.POST or None)
    if agent := form.save():
        ready = f"{agent.name} is ready. Pick a game for its first match."
        messages.success(request, ready, form.typing_key)
        if form.waits_because:
            messages.info(request, form.waiting_notice)
        return redirect("dashboard")
    return render(request, "playbooks/onboarding.html", {"form": form})


@require_POST
@login_required(redirect_field_name=None)
def play(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    return go_and_play(request, own_agent_or_404(request, slug), game)


def go_and_play(request: HttpRequest, agent: Agent, game: Game) -> HttpResponse:
    try:
        return redirect(start_or_rejoin(agent, game))
    except (AllowanceSpent, BudgetSpent) as spent:
        messages.info(request, str(spent))
        return redirect("dashboard")
