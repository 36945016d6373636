from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.allowance import today
from accounts.coaches import signed_in
from accounts.links import safe_path
from accounts.models import Coach
from agents.models import Agent
from agents.roster import coached_by, own_agent_or_404
from clubs.models import Club, Member
from competitions.assignments.lookups import current_assignments
from competitions.assignments.views.steps import start_requested
from competitions.daily.models import DailyEntry
from competitions.daily.results import streak_of
from competitions.ladder.models import Rating, Recap
from competitions.ladder.night import DAYS_AWAY
from competitions.tournaments.lookups import tournaments_of
from competitions.tournaments.models import TournamentEntry
from matches.in_person import waiting_seat
from matches.lists import recent_seats
from matches.match_request import MatchRequest
from matches.models import Match, Seat
from matches.offers import Offers
from matches.pace import likely_time
from matches.start import running_match
from moderation.models import Flag
from pages.next_step import next_step, step_on
from playbooks.models import Draft
from playbooks.onboarding import OnboardingForm
from referee.catalog import DAILY_GAME_KEY, DEFAULT_GAME_KEYS, INTRO_GAME_KEY, all_games, load_game
from referee.game import Game

RECENT_MATCHES = 3
DECISIONS_SHOWN = 5
CLUBS_SHOWN = 3


# A query for each of these would mostly find nothing, so one query says which are worth making.
_OF_AGENT, _OF_COACH = OuterRef("pk"), OuterRef("owner")
_NOTICED_DRAFTS = Draft.objects.filter(state__in=[Draft.State.WAITING, Draft.State.BLOCKED])
_AGENTS = (
    Agent.objects.filter(kind=Agent.Kind.COACHED)
    .select_related("entry", "owner__plan")
    .annotate(
        is_playing=Exists(Seat.objects.filter(agent=_OF_AGENT, busy=True)),
        is_rated=Exists(Rating.objects.filter(agent=_OF_AGENT)),
        has_drafts=Exists(_NOTICED_DRAFTS.filter(agent=_OF_AGENT)),
        has_days=Exists(DailyEntry.objects.filter(agent=_OF_AGENT)),
        has_tournaments=Exists(TournamentEntry.objects.filter(agent=_OF_AGENT)),
        has_seat=Exists(Seat.objects.filter(coach=_OF_COACH, busy=True)),
        has_recap=Exists(Recap.objects.filter(coach=_OF_COACH)),
        has_news=Exists(Flag.objects.filter(coach=_OF_COACH, is_news=True)),
        has_clubs=Exists(Member.objects.filter(coach=_OF_COACH)),
    )
)


@login_required
def dashboard(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    agents = list(_AGENTS.filter(owner=coach))
    if not agents:
        waiting = waiting_seat(coach)
        return redirect(waiting.match if waiting else "onboarding")
    agent = next((each for each in agents if each.slug == request.GET.get("agent")), agents[0])
    assert agent.owner
    coach.plan = agent.owner.plan
    seats, offers = recent_seats(agent, RECENT_MATCHES, for_owner=True), Offers(agent)
    step, running = next_step(offers), agent.is_playing and running_match(agent)
    plain = (offers.plain(load_game(key)) for key in DEFAULT_GAME_KEYS)
    quick = [offer for offer in plain if running or offer != step.offer]
    step_refusal = "" if running else step.refusal
    context = {
        "agent": agent,
        "agents": agents,
        "has_room": len(agents) < coach.plan.agents,
        "is_resting": agents.index(agent) >= coach.plan.agents,
        "entry": getattr(agent, "entry", None),
        "days_away": DAYS_AWAY,
        "recap": agent.has_recap and coach.recaps.first(),
        "is_rated": agent.is_rated,
        "step": step,
        "quick": quick,
        "quick_refusal": next(
            (o.refusal for o in quick if o.refusal not in ("", step_refusal)), ""
        ),
        "daily_game": load_game(DAILY_GAME_KEY),
        "streak": any(each.has_days for each in agents) and streak_of(coach),
        "has_entered": agent.has_days and agent.daily_entries.filter(day__date=today()).exists(),
        "balance": offers.balance,
        "decisions": agent.has_news and _decisions(coach),
        "drafts": _NOTICED_DRAFTS.filter(agent=agent) if agent.has_drafts else [],
        "running": running,
        "waiting": agent.has_seat and waiting_seat(coach),
        "assignments": agent.has_clubs and current_assignments(coach.pk),
        "tournaments": tournaments_of(agent) if agent.has_tournaments else [],
        "clubs": agent.has_clubs and _clubs(coach),
        "cards": [
            {
                "game": game,
                "path": (path := offers.progress.get(game.key)),
                "step": path and step_on(offers, path),
                "has_quick_button": game.key in DEFAULT_GAME_KEYS,
                **_buttons(offers, game),
            }
            for game in all_games()
        ],
        "seats": seats,
        "latest_game": seats[0].match.game_key if seats else INTRO_GAME_KEY,
    }
    return render(request, "pages/dashboard.html", context)


def _decisions(coach: Coach) -> QuerySet[Flag]:
    return coach.flags.filter(is_news=True).order_by("-pk")[:DECISIONS_SHOWN]


def _clubs(coach: Coach) -> QuerySet[Club]:
    return Club.objects.filter(members__coach=coach).order_by("-pk")[:CLUBS_SHOWN]


def _buttons(offers: Offers, game: Game) -> dict[str, Any]:
    formats = [
        (
            offers.of(MatchRequest(game, Match.Kind.PLAY, game_format.key)),
            game.has_winner and offers.of(MatchRequest(game, Match.Kind.RANKED, game_format.key)),
            likely_time(game_format),
        )
        for game_format in game.formats
    ]
    return {"formats": formats}


@login_required
def onboarding(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    if coached_by(coach).count() >= max(1, coach.plan.agents):
        return redirect("dashboard")
    form = OnboardingForm(coach, request.POST or None)
    if agent := form.save():
        has_own_name = agent.name == form.cleaned_data["name"]
        news = f"{agent.name} is ready." if has_own_name else f"Your agent is {agent.name} for now."
        messages.success(request, news, form.typing_key)
        if form.waits_because:
            messages.info(request, form.waiting_notice)
        return redirect(safe_path(request.GET.get("next", "")) or agent.dashboard_url)
    # With no agent, this page stands in for the dashboard.
    assignments = [] if "next" in request.GET else current_assignments(coach.pk)
    return render(request, "playbooks/onboarding.html", {"form": form, "assignments": assignments})


@require_POST
@login_required(redirect_field_name=None)
def play(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    return start_requested(request, own_agent_or_404(request, slug), game)
