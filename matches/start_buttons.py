"""Handling a start button: redirect to the new work, or back with the reason for refusing it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from accounts.allowance import AllowanceSpent
from accounts.links import safe_path
from agents.models import Agent
from calls.budget import BudgetSpent
from matches.match_request import CannotStart, MatchRequest
from matches.start import start_match
from referee.game import Game


class Started(Protocol):
    def get_absolute_url(self) -> str: ...


def start_and_redirect(
    request: HttpRequest,
    agent: Agent,
    start: Callable[[], Started],
    query: str = "",
    back: str = "",
) -> HttpResponse:
    """Redirect to what `start` returns. A refusal goes to the form's `next`, or else to `back`."""
    return redirect_to_started(request, start, back or agent.dashboard_url, query)


def redirect_to_started(
    request: HttpRequest, start: Callable[[], Started], back: str, query: str = ""
) -> HttpResponse:
    try:
        return redirect(start().get_absolute_url() + query)
    except (AllowanceSpent, BudgetSpent, CannotStart) as refusal:
        messages.info(request, str(refusal))
        return redirect(safe_path(request.POST.get("next", "")) or back)


def start_match_and_redirect(
    request: HttpRequest,
    agent: Agent,
    game: Game,
    rivals_for: Callable[[Agent, MatchRequest], Sequence[Agent]],
    back: str = "",
    **fixed: str,
) -> HttpResponse:
    """Start the match that the form asks for. `fixed` overrides fields, as a challenge does."""

    def start() -> Started:
        asked = MatchRequest.from_fields(game, request.POST.dict() | fixed)
        rivals = rivals_for(agent, asked)
        match, is_new = start_match(agent, asked, rivals)
        if not is_new:
            messages.info(request, _already_playing(agent, asked, rivals))
        return match

    return start_and_redirect(request, agent, start, back=back)


def _already_playing(agent: Agent, asked: MatchRequest, rivals: Sequence[Agent]) -> str:
    notice = f"{agent.name} plays one match at a time, and was already in this one."
    if not asked.challenge:
        return notice
    link = reverse("challenge", args=[asked.game, asked.challenge])
    still_open = '{} <a href="{}">{}’s challenge</a> is still open.'
    return format_html(still_open, notice, link, rivals[0].name)
