"""A pytest plugin that gives a test the same luck on every run. Set LUCK to try it with other luck.

A match that a page or the API starts takes its seed from `secrets`, and so does the CSRF token in
a page, which can spell a short word by chance. Servers that a test starts in other processes still
draw their own.
"""

import os
import secrets
from random import Random

# Two streams, so that opening one more page does not change the next match.
_numbers, _letters = Random(), Random()


def pytest_configure():
    secrets.randbits, secrets.randbelow = _numbers.getrandbits, _numbers.randrange
    secrets.choice = _letters.choice


def pytest_fixture_setup(request):
    """A wide fixture is made for whichever test comes first, so its luck goes by its own name."""
    _reseed(request.node.nodeid, request.fixturename)


def pytest_runtest_call(item):
    _reseed(item.nodeid)


def _reseed(*names):
    seed = "/".join((os.environ.get("LUCK", ""), *names))
    _numbers.seed(seed)
    _letters.seed(f"letters/{seed}")
