import pytest

from players.engines import engine_for
from tests.players.seats import settings_for


@pytest.fixture
def gemini(server):
    return engine_for(settings_for("gemini", server.url))


@pytest.fixture
def local(server):
    return engine_for(settings_for("local", server.url))


@pytest.fixture(params=["gemini", "local"])
def engine(request):
    """Each real client in turn, pointed at the stand-in."""
    return request.getfixturevalue(request.param)
