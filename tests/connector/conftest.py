from contextlib import ExitStack

import pytest

from tests.connector.driving import Connector


@pytest.fixture
def start(tmp_path):
    with ExitStack() as running:
        yield lambda *options: running.enter_context(Connector(tmp_path, *options))


@pytest.fixture
def connect(start, open_site):
    """Starts a connector, and answers its first questions."""

    def as_guest(guest, *options, site=open_site.url):
        connector = start("--setup", *options)
        connector.send(f"{site}/\n {guest.name.lower()}\n{guest.key}")
        return connector

    return as_guest
