from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import absolute_url
from agents.roster import agents_in_play, coached_by, own_agent_or_404
from ladder import ranked
from matches.match_request import MatchRequest
from matches.models import Match
from pages.offers import Offers
from pages.views.starting import go_to_match
from referee.game import Game


@require_POST
@login_required(redirect_field_name=None)
def play_ranked(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    return go_to_match(request, own_agent_or_404(request, slug), game, kind=Match.Kind.RANKED)


@login_required
def challenge_link(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    path = reverse("challenge", args=[game, ranked.challenge_token(agent, game)])
    context = {
        "agent": agent,
        "game": game,
        "link": absolute_url(request, path),
        "days": ranked.CHALLENGE_LASTS.days,
    }
    return render(request, "ladder/challenge_link.html", context)


@login_required
def challenge(request: HttpRequest, game: Game, token: str) -> HttpResponse:
    coach, sender = signed_in(request), ranked.challenger(token, game)
    is_own = sender is not None and sender.belongs_to(coach.pk)
    asked = MatchRequest(game, Match.Kind.CHALLENGE, challenge=token)
    if request.method == "POST" and sender and not is_own:
        agent = get_object_or_404(coached_by(coach), slug=slugify(request.POST.get("agent", "")))
        return go_to_match(request, agent, game, request.path, **asked.as_fields())
    context = {
        "game": game,
        "sender": sender,
        "is_own": is_own,
        "offers": [Offers(agent).of(asked) for agent in agents_in_play(coach)],
        "cost": coach.plan.cost_of(game.formats[0]),
    }
    status = HTTPStatus.OK if sender else HTTPStatus.GONE
    return render(request, "ladder/challenge.html", context, status=status)
