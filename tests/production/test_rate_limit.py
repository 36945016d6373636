from contextlib import ExitStack

from calls.models import Lane
from calls.rate import take_slot
from tests.processes import wait_for
from tests.production.accounting import assert_each_finishes_once
from tests.production.cluster import CALLS_A_MINUTE
from tests.production.stalling import Stall

PLACES_LEFT = 10
HELD = "waiting its turn for the model"


def test_two_workers_share_one_limit_and_a_held_match_says_so(cluster, redis, settings):
    settings.MODEL_CALLS_A_MINUTE = CALLS_A_MINUTE
    coaches = {"first": cluster.coach(), "second": cluster.coach()}
    redis.flush()
    for _ in range(CALLS_A_MINUTE - PLACES_LEFT):
        assert take_slot(Lane.PLAY) == 0

    matches = []
    with ExitStack() as stalls:
        for absent, coach in coaches.items():
            stall = stalls.enter_context(Stall(cluster.model, after=0))
            with cluster.frozen(absent):
                # Redis may still hand one task to a worker that asked just before it froze.
                wait_for(lambda: redis.client().info("clients")["blocked_clients"] <= 2)
                matches.append(coach.play())
                assert stall.wait() != absent

    for match, coach in zip(matches, coaches.values(), strict=True):
        wait_for(lambda: HELD in coach.get(match.get_absolute_url()).text)  # noqa: B023
    assert len(cluster.model.requests) == PLACES_LEFT

    # Empties the window, as the rest of the minute would.
    redis.flush()
    assert_each_finishes_once(cluster, *matches)
