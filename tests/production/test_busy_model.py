import time
from collections import Counter

import pytest

from calls.models import ModelCall
from tests.production.accounting import assert_each_finishes_once
from tests.support.stand_in import failure, fitting


@pytest.mark.xdist_group("a-minute")
def test_matches_wait_out_a_minute_of_429s(cluster):
    busy_until = time.time() + 60
    cluster.model.respond = lambda ask: failure(429) if ask.arrived < busy_until else fitting(ask)
    matches = [cluster.coach().play(game) for game in ("deal", "mole") * 3]
    time.sleep(busy_until - time.time())

    assert_each_finishes_once(cluster, *matches)
    refused = [each for each in cluster.model.requests if each.arrived < busy_until]
    # Backing off, a seat asks about a dozen times in that minute.
    assert 6 <= max(Counter(each.user for each in refused).values()) <= 20
    errors = ModelCall.objects.filter(match_id__in=[m.pk for m in matches], outcome="error")
    assert errors.count() == len(refused)
