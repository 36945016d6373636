from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import own_path
from agents.roster import coached_by, own_agent_or_404
from ladder.badges import badges_of
from ladder.models import Entry
from ladder.night import DAYS_AWAY
from ladder.points import balance_of
from matches.lists import seats_of
from matches.match_request import MatchRequest
from matches.models import Match
from matches.pace import likely_time
from matches.practice import next_to_beat
from matches.records import record_of
from matches.start import running_match
from pages.offers import Offers
from pages.views.starting import go_to_match
from playbooks.models import Draft
from playbooks.onboarding import OnboardingForm
from playbooks.versions import current_versions
from referee.catalog import all_games
from referee.game import Game

RECENT_MATCHES = 8
DECISIONS_SHOWN = 5


@login_required
def dashboard(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    agents = list(coached_by(coach))
    if not agents:
        return redirect("onboarding")
    agent = next((each for each in agents if each.slug == request.GET.get("agent")), agents[0])
    record, versions, rivals = record_of(agent), current_versions(agent), next_to_beat(agent)
    offers = Offers(agent)
    context = {
        "agent": agent,
        "agents": agents,
        "has_room": len(agents) < coach.plan.agents,
        "is_resting": agents.index(agent) >= coach.plan.agents,
        "entry": Entry.objects.filter(agent=agent).first(),
        "days_away": DAYS_AWAY,
        "recap": coach.recaps.first(),
        "points": balance_of(coach),
        "badges": [badge for badge, is_held in badges_of(coach) if is_held],
        "persona": versions["persona"],
        "balance": offers.balance,
        "decisions": coach.flags.filter(is_news=True).order_by("-pk")[:DECISIONS_SHOWN],
        "drafts": agent.drafts.filter(state__in=[Draft.State.WAITING, Draft.State.BLOCKED]),
        "running": running_match(agent),
        "cards": [
            {
                "game": game,
                "version": versions[game.key],
                "lines": record.of_version(versions[game.key].pk),
                **_buttons(offers, game, rivals.get(game.key)),
            }
            for game in all_games()
        ],
        "seats": seats_of(agent)[:RECENT_MATCHES],
    }
    return render(request, "pages/dashboard.html", context)


def _buttons(offers: Offers, game: Game, rival: str | None) -> dict[str, Any]:
    ways = [
        (
            offers.of(MatchRequest(game, Match.Kind.PLAY, game_format.key)),
            offers.of(MatchRequest(game, Match.Kind.RANKED, game_format.key)),
            likely_time(game_format),
        )
        for game_format in game.formats
    ]
    practice = rival and offers.of(MatchRequest(game, Match.Kind.PRACTICE, opponent=rival))
    return {"ways": ways, "next_to_beat": practice}


@login_required
def onboarding(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    if coached_by(coach).count() >= max(1, coach.plan.agents):
        return redirect("dashboard")
    form = OnboardingForm(coach, request.POST or None)
    if agent := form.save():
        ready = f"{agent.name} is ready. Pick a game for its first match."
        messages.success(request, ready, form.typing_key)
        if form.waits_because:
            messages.info(request, form.waiting_notice)
        return redirect(own_path(request.GET.get("next", "")) or agent.dashboard_url)
    return render(request, "playbooks/onboarding.html", {"form": form})


@require_POST
@login_required(redirect_field_name=None)
def play(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    return go_to_match(request, own_agent_or_404(request, slug), game)
