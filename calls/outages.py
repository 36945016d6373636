"""When the model fails: what coaches read, what staff read, and the pause for a quota."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from calls.models import Outage
from players.bad_replies import HOUSE_AGENT_FAILED
from players.model import ModelUnavailable, QuotaSpent

logger = logging.getLogger(__name__)

MODEL_DOWN = "The site's model is down."
BACKOFF_AFTER_BAD_REPLIES = timedelta(minutes=5)


class RateLimited(ModelUnavailable):
    """The site's own limit on calls had no room for a page that was waiting."""


def public_reason(error: ModelUnavailable) -> str:
    """Return what a coach may read of a failure. The error's own message names settings."""
    if isinstance(error, RateLimited):
        return "The site's model is busy."
    return quota_reason(error.until) if isinstance(error, QuotaSpent) else MODEL_DOWN


def quota_reason(until: datetime) -> str:
    return f"The site's quota with the model's provider is used up until {in_utc(until)}."


def in_utc(moment: datetime) -> str:
    return f"{moment:%H:%M} UTC on {moment.day} {moment:%B}"


def record_outage(error: ModelUnavailable) -> None:
    logger.warning("The model failed: %s", error)
    outage, _ = Outage.objects.get_or_create(
        model=settings.ENGINE.model_name, day=timezone.now().date(), cause=str(error)
    )
    Outage.objects.filter(pk=outage.pk).update(
        times=F("times") + 1,
        seen_at=timezone.now(),
        paused_until=error.until if isinstance(error, QuotaSpent) else None,
        is_over=False,
    )


def paused_until() -> datetime | None:
    """Return when a pause for the provider's quota ends, or None if there is no pause."""
    if settings.ENGINE.is_practice:
        return None
    pauses = _open_outages().filter(paused_until__gt=timezone.now())
    return pauses.values_list("paused_until", flat=True).first()


def failed_house_agent_lately() -> bool:
    """Whether the model gave even a house agent no good reply, in the last few minutes."""
    recent = _open_outages().filter(seen_at__gt=timezone.now() - BACKOFF_AFTER_BAD_REPLIES)
    return recent.filter(cause__startswith=HOUSE_AGENT_FAILED).exists()


def end_outages() -> None:
    """Mark the model's outages as over, which also ends any pause."""
    _open_outages().update(is_over=True)


def _open_outages() -> QuerySet[Outage]:
    return Outage.objects.filter(model=settings.ENGINE.model_name, is_over=False)
