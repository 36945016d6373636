"""The figures on the operations page."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Avg, Count, F, Q, QuerySet, Sum
from django.utils import timezone

from calls.budget import spent_today
from calls.models import ModelCall, Outage
from calls.outages import paused_until
from matches.lease import unattended
from matches.models import Match
from players.model import CallOutcome

WINDOW = timedelta(hours=24)


def figures() -> dict[str, Any]:
    now = timezone.now()
    running = Match.objects.running().aggregate(
        running=Count("pk"), held=Count("pk", filter=Q(held_until__gt=now))
    )
    ended = Match.objects.filter(ended_at__gt=now - WINDOW)
    calls = ModelCall.objects.filter(made_at__gt=now - WINDOW)
    counts = calls.aggregate(
        calls=Count("pk"),
        errors=Count("pk", filter=Q(outcome=CallOutcome.ERROR)),
        illegal=Count("pk", filter=Q(outcome=CallOutcome.ILLEGAL)),
    )
    answered = calls.exclude(outcome=CallOutcome.ERROR)
    slowest_twentieth = (counts["calls"] - counts["errors"]) // 20
    finished = ended.finished().outside_lab()
    return {
        **running,
        "queued": unattended().count(),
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
        "outages": Outage.objects.filter(seen_at__gt=now - WINDOW),
        "paused_until": paused_until(),
        "tokens_today": sum(spent_today().values()),
        "budget": settings.DAILY_TOKEN_BUDGET,
    }


def _tokens(calls: QuerySet[ModelCall], matches: QuerySet[Match], game_key: str) -> int:
    of_game = calls.filter(match_id__in=matches.filter(game_key=game_key).values("pk"))
    return int(of_game.aggregate(n=Sum(F("input_tokens") + F("output_tokens"), default=0))["n"])
