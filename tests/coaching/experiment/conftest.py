import pytest

from bench.stand_in import StandIn, fitting
from players.engines import EngineSettings, engine_for


@pytest.fixture(scope="package")
def running_stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture
def server(running_stand_in):
    running_stand_in.respond = fitting
    running_stand_in.requests.clear()
    return running_stand_in


@pytest.fixture
def engine(server, settings):
    """The site's engine too: the real local client, pointed at the stand-in."""
    settings.ENGINE = EngineSettings(local_url=server.url, local_model="tiny")
    return engine_for(settings.ENGINE)
