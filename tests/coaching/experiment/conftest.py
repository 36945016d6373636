import pytest

from players.engines import EngineSettings, engine_for


@pytest.fixture
def engine(server, settings):
    """The site's engine too: the real local client, pointed at the stand-in."""
    settings.ENGINE = EngineSettings(local_url=server.url, local_model="tiny")
    return engine_for(settings.ENGINE)
