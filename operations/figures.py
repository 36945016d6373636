"""The figures on the operations page."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Avg, Count, F, Q, QuerySet, Sum
from django.utils import timezone

from billing.models import PlanRequest
from calls.budget import costs_today, spent_today, still_reserved
from calls.models import Lane, ModelCall, Outage
from calls.outages import paused_until
from matches.lease import claimable_matches
from matches.models import Match
from operations.spending import in_dollars
from players.model import CallOutcome

WINDOW = timedelta(hours=24)


def figures(model: str = "") -> dict[str, Any]:
    """Return the page's figures. Calls and ended matches are one model's, by default the site's."""
    now, model = timezone.now(), model or settings.ENGINE.model_name
    running = Match.objects.running().aggregate(
        running=Count("pk"), held=Count("pk", filter=Q(held_until__gt=now))
    )
    ended = Match.objects.filter(ended_at__gt=now - WINDOW, model=model)
    calls = ModelCall.objects.filter(made_at__gt=now - WINDOW, model=model)
    counts = calls.aggregate(
        calls=Count("pk"),
        errors=Count("pk", filter=Q(outcome=CallOutcome.ERROR)),
        illegal=Count("pk", filter=Q(outcome=CallOutcome.ILLEGAL)),
    )
    answered = calls.exclude(outcome=CallOutcome.ERROR)
    slowest_twentieth = (counts["calls"] - counts["errors"]) // 20
    finished = ended.finished().recorded()
    return {
        **running,
        "queued": claimable_matches().count(),
        **counts,
        "mean_seconds": answered.aggregate(mean=Avg("seconds"))["mean"],
        "p95_seconds": answered.order_by("-seconds")
        .values_list("seconds", flat=True)[slowest_twentieth:]
        .first(),
        "voids": ended.void().values("void_reason", "void_cause").annotate(n=Count("pk")),
        "by_game": [
            (row["game_key"], row["n"], _tokens(calls, finished, row["game_key"]) // row["n"])
            for row in finished.values("game_key").annotate(n=Count("pk")).order_by("game_key")
        ],
        "outages": Outage.objects.filter(seen_at__gt=now - WINDOW, model=model),
        "paused_until": paused_until(),
        "tokens_today": sum(spent_today().get(lane, 0) for lane in Lane.values),
        "dollars_today": in_dollars(sum(cost.dollars for cost in costs_today().values())),
        "dollars_reserved": in_dollars(sum(cost.dollars for cost in still_reserved().values())),
        "dollar_budget": settings.DAILY_BUDGET_USD and in_dollars(settings.DAILY_BUDGET_USD),
        "plan_requests": PlanRequest.objects.filter(is_declined=False).count(),
        "budget": settings.DAILY_TOKEN_BUDGET,
    }


def _tokens(calls: QuerySet[ModelCall], matches: QuerySet[Match], game_key: str) -> int:
    of_game = calls.filter(match_id__in=matches.filter(game_key=game_key).values("pk"))
    return int(of_game.aggregate(n=Sum(F("input_tokens") + F("output_tokens"), default=0))["n"])
