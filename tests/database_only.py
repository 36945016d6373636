"""A pytest plugin that keeps the tests which use Django's test database, and the slow ones.

It also keeps a few of the house's calibrations, all of which `make check-release` runs.
"""

from zlib import crc32

from tests.support.sampling import sample

CALIBRATIONS = 3
# The other games send the same SQL as these. `make test` has played every game on SQLite.
SHORT_GAMES = ("deal", "mole")
LONG_GAMES = ("mafia", "murder", "trust")


def pytest_collection_modifyitems(config, items):
    calibrations = [item for item in items if item.get_closest_marker("calibration")]
    ids = {item.nodeid for item in items}
    kept = {*sample(calibrations, CALIBRATIONS), *(item for item in items if _is_kept(item, ids))}
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def _is_kept(item, ids):
    if item.get_closest_marker("slow") or item.get_closest_marker("races"):
        return True
    fixtures = {"db", "transactional_db"}.intersection(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db")) and not _repeats_a_game(item, ids)


def _repeats_a_game(item, ids):
    """Of a test that is run for each game, one short game is kept. Its name decides which."""
    test, _, case = item.nodeid.removesuffix("]").partition("[")
    if case in SHORT_GAMES and all(f"{test}[{key}]" in ids for key in SHORT_GAMES):
        return case != SHORT_GAMES[crc32(test.encode()) % len(SHORT_GAMES)]
    return case in LONG_GAMES
