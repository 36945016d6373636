from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Coach
from billing import gateway
from referee.catalog import all_games


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "games": all_games(),
        "site_model": settings.ENGINE.model_name,
        "site_is_practice": settings.ENGINE.is_practice,
        "site_is_gemini": settings.ENGINE.key == "gemini",
        "gemini_is_paid": settings.GEMINI_PAID_TIER,
        "site_sells_plans": gateway.is_enabled(),
        "join_by_name": settings.JOIN_BY_NAME,
        "site_has_recovery_words": _has_recovery_words,
        "may_be_for_members": partial(_may_be_for_members, request),
        "operator_name": settings.OPERATOR_NAME,
        "operator_email": settings.OPERATOR_EMAIL,
    }


def _has_recovery_words() -> bool:
    """Whether to offer sign-in by recovery word. Words outlast turning JOIN_BY_NAME off."""
    return settings.JOIN_BY_NAME or Coach.objects.filter(recovery_hash__gt="").exists()


def _may_be_for_members(request: HttpRequest) -> bool:
    """Whether a 404 page should suggest signing in. It goes by the URL, so it reveals nothing."""
    route = request.resolver_match
    is_of_that_kind = route and route.kwargs.keys() & {"club_id", "tournament_id", "match_id"}
    return bool(is_of_that_kind) and not request.user.is_authenticated
