"""Rate limits on a visitor's actions, as RATE_LIMITS sets them."""

import logging
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from limits import parse_many
from limits.errors import StorageError
from limits.strategies import FixedWindowRateLimiter

from accounts.links import hashed
from calls.rate import limiter

logger = logging.getLogger(__name__)

SITE_AT_FAULT = "Something is down on our side, so that did not go through. Please try again soon."


def within_limit(request: HttpRequest, action: str, key: str | None = None) -> bool | None:
    """Return whether the request is allowed, and count it if so. None means Redis is down."""
    try:
        is_allowed = _count(request, action, key, 1)
    except StorageError:
        logger.error("Redis is down, so a rate-limited request was refused.")
        return None
    if not is_allowed:
        uncount(request, action, key)
    return is_allowed


def uncount(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Take back the count of a request that came to nothing.

    Counting only after success would let a burst through.
    """
    with suppress(StorageError):
        _count(request, action, key, -1)


def _count(request: HttpRequest, action: str, key: str | None, cost: int) -> bool:
    hit = partial(FixedWindowRateLimiter(limiter(settings.REDIS_URL).storage).hit, cost=cost)
    sources = {"network": _network_of(request), "key": hashed(key or "")}
    has_room = [
        hit(limit, action, sources[per])
        for per, limits in settings.RATE_LIMITS[action].items()
        for limit in parse_many(limits)
    ]
    return all(has_room)


def _network_of(request: HttpRequest) -> str:
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
