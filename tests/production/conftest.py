from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from tests import settings as test_settings
from tests.production.cluster import Cluster
from tests.support.stand_in import StandIn, fitting


def pytest_itemcollected(item):
    """Two clusters: one waits out its minute of 429s while the other takes every other fault."""
    if not item.get_closest_marker("xdist_group"):
        item.add_marker(pytest.mark.xdist_group("faults"))


@pytest.fixture(scope="session")
def servers():
    if test_settings.why_no_servers:
        pytest.skip(test_settings.why_no_servers)
    return test_settings.postgres, test_settings.redis


@pytest.fixture
def postgres(servers):
    return servers[0]


@pytest.fixture
def redis(servers):
    return servers[1]


@pytest.fixture(scope="session")
def _shared_cluster(servers, tmp_path_factory, django_db_blocker):
    """Other processes read these rows, so nothing is rolled back: each test has new coaches."""
    with django_db_blocker.unblock():
        call_command("migrate", verbosity=0)
    with StandIn() as model, closing(Cluster(tmp_path_factory.mktemp("site"), model)) as cluster:
        for name in ("first", "second", "beat"):
            cluster.start(name)
        with cluster.site:
            yield cluster


@pytest.fixture
def cluster(_shared_cluster, django_db_blocker):
    cluster = _shared_cluster
    cluster.model.respond, cluster.model.requests = fitting, []
    cluster.wait_until_ready()
    with django_db_blocker.unblock():
        yield cluster
        connection.close()


@pytest.fixture(autouse=True)
def _empty_cache():
    """Not here, where it would flush the broker too."""
