import logging

from allauth.core import ratelimit
from django.http import HttpRequest
from redis import RedisError

logger = logging.getLogger(__name__)


def within_limit(request: HttpRequest, action: str, key: str | None = None) -> bool | None:
    """Counts the request against ACCOUNT_RATE_LIMITS. None, also a no, if it cannot be counted."""
    try:
        return bool(ratelimit.consume(request, action=action, key=key))
    except RedisError:
        logger.error("Redis is down, so a rate-limited request was refused.")
        return None
