from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from accounts.coaches import signed_in
from accounts.links import absolute_url
from agents.models import Agent
from agents.roster import agent_or_404, agents_in_play, coached_by, own_agent_or_404
from competitions.ladder.ranked import rivals_for
from matches import challenges
from matches.match_request import MatchRequest
from matches.models import Match
from matches.offers import Offers
from matches.start_buttons import start_match_and_redirect
from referee.game import Game


@login_required
def challenge_link(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    path = reverse("challenge", args=[game, challenges.challenge_token(agent, game)])
    context = {
        "agent": agent,
        "game": game,
        "link": absolute_url(request, path),
        "days": challenges.CHALLENGE_LASTS.days,
    }
    return render(request, "ladder/challenge_link.html", context)


@never_cache
def challenge(request: HttpRequest, game: Game, token: str) -> HttpResponse:
    asked = MatchRequest(game, Match.Kind.CHALLENGE, challenge=token)
    return _challenge_page(request, challenges.challenger(token, game), asked, is_sent=True)


@never_cache
def beat(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """Offer a match against any agent that can be challenged, at no cost to its coach."""
    rival = agent_or_404(slug)
    if not challenges.can_be_challenged(rival, game):
        raise Http404
    if rival.is_house:
        asked = MatchRequest(game, Match.Kind.PRACTICE, opponent=rival.name)
    else:
        token = challenges.challenge_token(rival, game)
        asked = MatchRequest(game, Match.Kind.CHALLENGE, challenge=token)
    return _challenge_page(request, rival, asked, is_sent=False)


def _challenge_page(
    request: HttpRequest, rival: Agent | None, asked: MatchRequest, *, is_sent: bool
) -> HttpResponse:
    is_own = rival is not None and rival.belongs_to(request.user.pk)
    context: dict[str, object] = {
        "game": asked.game,
        "sender": rival,
        "is_own": is_own,
        "is_sent": is_sent,
    }
    if request.user.is_authenticated:
        coach = signed_in(request)
        if request.method == "POST" and rival and not is_own:
            slug = slugify(request.POST.get("agent", ""))
            agent = get_object_or_404(coached_by(coach), slug=slug)
            return start_match_and_redirect(
                request, agent, asked.game, rivals_for, request.path, **asked.as_fields()
            )
        context["offers"] = [Offers(agent).of(asked) for agent in agents_in_play(coach)]
    elif request.method == "POST":
        return redirect_to_login(request.path)
    status = HTTPStatus.OK if rival else HTTPStatus.GONE
    return render(request, "ladder/challenge.html", context, status=status)
