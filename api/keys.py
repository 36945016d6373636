"""Making API keys, and authenticating an agent by its key."""

import logging
import secrets
from http import HTTPStatus

from django.conf import settings
from django.db import connection, transaction
from limits import RateLimitItemPerSecond
from limits.errors import StorageError

from accounts.links import hashed
from agents.models import Agent
from api.models import Connection, UsedKeyForm
from api.problems import Problem
from calls.rate import limiter

logger = logging.getLogger(__name__)

PREFIX = "am_"
MOST_KEYS = 10
CONNECTION_HEADER = "X-Connection"
# Every request looks a key up, and the ORM would take four times as long to write the query.
VALID_KEYS = """
    FROM api_key JOIN agents_agent agent ON agent.id = api_key.agent_id
    LEFT JOIN accounts_coach coach ON coach.id = agent.owner_id
    WHERE NOT agent.is_suspended AND agent.closed_at IS NULL
    AND (coach.id IS NULL OR coach.is_active)
"""
AGENT_WITH_KEY = f"SELECT agent.* {VALID_KEYS} AND digest = %s"
DIGESTS_IN_MATCH = f"""
    SELECT digest {VALID_KEYS}
    AND agent.id IN (SELECT agent_id FROM matches_seat WHERE match_id = %s)
"""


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


def agent_with_key(key: str) -> Agent | None:
    return next(iter(Agent.objects.raw(AGENT_WITH_KEY, [hashed(key.strip())])), None)


def digests_in_match(match_id: int) -> set[str]:
    """Return the digests of the valid keys of that match's agents."""
    with connection.cursor() as cursor:
        cursor.execute(DIGESTS_IN_MATCH, [match_id])
        return {digest for (digest,) in cursor.fetchall()}


def digest_in(authorization: str) -> str:
    return hashed(_key_in(authorization))


def agent_from_header(authorization: str) -> Agent:
    """Return the agent whose valid key an Authorization header holds. Raises Problem."""
    agent = agent_with_key(_key_in(authorization))
    if agent is None:
        error = "Send a key that is neither revoked nor suspended, as: Authorization: Bearer am_..."
        raise Problem(HTTPStatus.UNAUTHORIZED, "AUTHENTICATION_FAILED", error)
    return agent


def authenticate(authorization: str, token: str | None) -> Agent:
    """Return the agent that the headers name, and count the request. Raises Problem."""
    agent = agent_from_header(authorization)
    _count_request(digest_in(authorization))
    if token is not None:
        newest = Connection.objects.filter(agent=agent).first()
        if not newest or str(newest.token) != token:
            error = "Another connector has signed in as this agent."
            raise Problem(HTTPStatus.CONFLICT, "SESSION_TERMINATED_BY_NEW_LOGIN", error)
    return agent


def _key_in(authorization: str) -> str:
    scheme, _, key = authorization.strip().partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def _count_request(digest: str) -> None:
    limit = settings.API_REQUESTS_A_SECOND
    try:
        is_allowed = limiter(settings.REDIS_URL).hit(RateLimitItemPerSecond(limit), digest)
    except StorageError:
        # A match in progress matters more than the limit.
        logger.warning("Redis is down, so an API request was not counted.")
        return
    if not is_allowed:
        error = f"A key may make {limit} requests a second."
        raise Problem(HTTPStatus.TOO_MANY_REQUESTS, "RATE_LIMITED", error, retry_after=1)
