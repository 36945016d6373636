import socket

import pytest
from django.conf import settings as site_settings
from django.core.cache import caches
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from calls.rate import limiter
from players.engines import EngineSettings
from players.retry_policy import RetryPolicy
from tests.making import client_of, make_agent
from tests.support.stand_in import StandIn, fitting


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Record the migrations as applied where the tables were made from the models."""
    with django_db_blocker.unblock():
        loader, recorder = MigrationLoader(connection), MigrationRecorder(connection)
        for app, name in loader.graph.nodes.keys() - loader.applied_migrations:
            recorder.record_applied(app, name)


@pytest.fixture(autouse=True)
def _empty_cache():
    for each in caches.all():
        each.clear()
    limiter(site_settings.REDIS_URL).storage.reset()


@pytest.fixture
def agent(db):
    return make_agent("Quill", "ann@example.com")


@pytest.fixture
def owner(agent):
    return client_of(agent.owner)


@pytest.fixture
def rival(db):
    return make_agent("Rook", "bo@example.com")


@pytest.fixture
def other_coach(rival):
    return client_of(rival.owner)


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture(params=["other_coach", "stranger"])
def visitor(request):
    """Each kind of visitor who is not the owner."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def _stand_in():
    """One address for the whole run, and so one client, which is slow to make."""
    with StandIn() as server:
        yield server


@pytest.fixture
def server(_stand_in):
    _stand_in.respond, _stand_in.requests, _stand_in.latency = fitting, [], 0
    yield _stand_in
    # A wider fixture may call the server before the next test's own reset.
    _stand_in.respond = fitting


@pytest.fixture
def gemini(settings, server):
    """Sets the site to play on the real Gemini client, against a stand-in on loopback."""
    settings.ENGINE = EngineSettings(
        gemini_api_key="test-key",
        gemini_base_url=server.url,
        timeout=30,
        retry_policy=RetryPolicy(deadline=0.3, first_wait=0.01, longest_wait=0.05),
    )
    return server


@pytest.fixture
def hosted(settings, server):
    """As `gemini`, on the OpenAI-compatible client, at $1 and $10 for a million tokens."""
    settings.ENGINE = EngineSettings(local_url=server.url, local_model="tiny", prices=(1, 10))
    return server


@pytest.fixture
def unused_port():
    """Bound, so that nothing else can take it, and not listening, so that it refuses."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
