import pytest

from tests.api.playing import Caller, guest, seated


@pytest.fixture(autouse=True)
def _quick(settings):
    settings.API_REQUESTS_A_SECOND = 10_000
    settings.OPEN_REGISTRATION = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def wren(db):
    """An agent with no coach."""
    return guest("Wren")


@pytest.fixture
def quill(agent):
    """A coach's agent."""
    return Caller.of(agent)


@pytest.fixture
def pair(wren):
    """Two outside agents in one Deal, the one who moves first before the other."""
    both = seated("deal", wren, guest("Lark"))
    return sorted(both, key=lambda caller: caller.turn()["ask"] is None)
