from collections.abc import Callable
from typing import Protocol

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.allowance import AllowanceSpent
from agents.models import Agent
from calls.budget import BudgetSpent


class Started(Protocol):
    def get_absolute_url(self) -> str: ...


def go_to_new(
    request: HttpRequest, agent: Agent, start: Callable[[], Started], query: str = ""
) -> HttpResponse:
    """To the match or lab job that `start` makes, or to the dashboard with the reason why not."""
    try:
        return redirect(start().get_absolute_url() + query)
    except (AllowanceSpent, BudgetSpent) as spent:
        messages.info(request, str(spent))
        return redirect(agent.dashboard_url)
