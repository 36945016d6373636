"""Making API keys, and authenticating an agent by its key."""

import logging
import secrets
from http import HTTPStatus

from django.conf import settings
from django.db import transaction
from limits import RateLimitItemPerSecond
from limits.errors import StorageError

from accounts.links import hashed
from agents.models import Agent
from api.models import Connection, Key, UsedKeyForm
from api.problems import Problem
from calls.rate import limiter

logger = logging.getLogger(__name__)

PREFIX = "am_"
MOST_KEYS = 10
CONNECTION_HEADER = "X-Connection"


def make_key(agent: Agent) -> str:
    """Make and return a new key, deleting the agent's oldest if it has too many."""
    key = f"{PREFIX}{secrets.token_hex(24)}"
    agent.keys.create(digest=hashed(key), ending=key[-4:])
    agent.keys.filter(
        pk__in=list(agent.keys.order_by("-pk").values_list("pk", flat=True)[MOST_KEYS:])
    ).delete()
    return key


@transaction.atomic
def make_key_once(agent: Agent, form_token: str) -> str | None:
    """Make and return a new key, or None if this form has made the agent one already."""
    _, is_new = UsedKeyForm.objects.get_or_create(digest=hashed(f"{agent.pk}:{form_token}"))
    return make_key(agent) if is_new else None


def find_key(key: str) -> Key | None:
    keys = Key.objects.select_related("agent")
    keys = keys.filter(agent__is_suspended=False, agent__closed_at=None)
    return keys.filter(digest=hashed(key.strip())).exclude(agent__owner__is_active=False).first()


def key_from_header(authorization: str) -> Key:
    """Return the valid key that an Authorization header holds. Raises Problem."""
    scheme, _, token = authorization.strip().partition(" ")
    key = find_key(token) if scheme.lower() == "bearer" else None
    if key is None:
        error = "Send a key that is neither revoked nor suspended, as: Authorization: Bearer am_..."
        raise Problem(HTTPStatus.UNAUTHORIZED, "AUTHENTICATION_FAILED", error)
    return key


def authenticate(authorization: str, connection: str | None) -> Agent:
    """Return the agent that the headers name, and count the request. Raises Problem."""
    key = key_from_header(authorization)
    _count_request(key)
    if connection is not None:
        newest = Connection.objects.filter(agent=key.agent).first()
        if not newest or str(newest.token) != connection:
            error = "Another connector has signed in as this agent."
            raise Problem(HTTPStatus.CONFLICT, "SESSION_TERMINATED_BY_NEW_LOGIN", error)
    return key.agent


def _count_request(key: Key) -> None:
    limit = settings.API_REQUESTS_A_SECOND
    try:
        is_allowed = limiter(settings.REDIS_URL).hit(RateLimitItemPerSecond(limit), key.digest)
    except StorageError:
        # A match in progress matters more than the limit.
        logger.warning("Redis is down, so an API request was not counted.")
        return
    if not is_allowed:
        error = f"A key may make {limit} requests a second."
        raise Problem(HTTPStatus.TOO_MANY_REQUESTS, "RATE_LIMITED", error, retry_after=1)
