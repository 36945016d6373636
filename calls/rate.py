"""One limit on requests to the model, shared by every process through Redis."""

import logging
import random
import time
from collections.abc import Callable
from functools import cache

from django.conf import settings
from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from calls.models import Lane

logger = logging.getLogger(__name__)

BACKGROUND_SHARE = 0.7
LONGEST_SLEEP = 3


@cache
def limiter(redis_url: str) -> MovingWindowRateLimiter:
    options = settings.REDIS_TIMEOUTS if redis_url else {}
    storage = storage_from_string(redis_url or "memory://", wrap_exceptions=True, **options)
    return MovingWindowRateLimiter(storage)


def take_slot(lane: Lane) -> float:
    """Take a place in the rate limit and return 0, or return the seconds to wait for one."""
    limit = settings.MODEL_CALLS_A_MINUTE
    if not limit:
        return 0
    windows = [(RateLimitItemPerMinute(limit), "model")]
    if lane == Lane.BACKGROUND:
        windows.insert(0, (RateLimitItemPerMinute(int(limit * BACKGROUND_SHARE)), "background"))
    shared = limiter(settings.REDIS_URL)
    try:
        # Tested first, so that a refusal by one window does not use up a place in the other.
        for check in (shared.test, shared.hit) if len(windows) > 1 else (shared.hit,):
            for window in windows:
                if not check(*window):
                    return max(0.05, shared.get_window_stats(*window).reset_time - time.time())
    except StorageError:
        # Matches go on without Redis. The provider's own limit still holds, and is waited out.
        logger.warning("The rate limit cannot reach Redis, so this call is not counted.")
    return 0


def wait_for_slot(lane: Lane, while_waiting: Callable[[], None]) -> None:
    while delay := take_slot(lane):
        while_waiting()
        time.sleep(min(delay, LONGEST_SLEEP) + random.uniform(0, 0.1))
