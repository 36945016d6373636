import pytest

from clubs.membership import start_club


@pytest.fixture
def club(agent, settings):
    settings.JOIN_BY_NAME = True
    return start_club(agent.owner, "Year Nine")
