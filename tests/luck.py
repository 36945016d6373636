"""A pytest plugin that gives a test the same luck on every run. Set LUCK to try it with other luck.

A match that a page or the API starts takes its seed from `secrets`. Servers that a test starts in
other processes still draw their own.
"""

import os
import secrets
from random import Random

_luck = Random()


def pytest_configure():
    secrets.randbits, secrets.randbelow = _luck.getrandbits, _luck.randrange


def pytest_fixture_setup(request):
    """A wide fixture is made for whichever test comes first, so its luck goes by its own name."""
    _reseed(request.node.nodeid, request.fixturename)


def pytest_runtest_call(item):
    _reseed(item.nodeid)


def _reseed(*names):
    _luck.seed("/".join((os.environ.get("LUCK", ""), *names)))
