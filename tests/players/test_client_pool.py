from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from players.client_pool import ClientPool
from players.model import CONNECTIONS


@pytest.fixture
def clients():
    """Each client is its number, in the order in which they were made."""
    return ClientPool(count().__next__)


def start_calls(clients, calls, number):
    return [calls.enter_context(clients.borrowed()) for _ in range(number)]


def test_a_hundred_calls_at_once_fill_small_pools_in_turn_and_a_later_one_uses_the_first(clients):
    with ExitStack() as calls:
        assert Counter(start_calls(clients, calls, 100)) == {0: 32, 1: 32, 2: 32, 3: 4}
    with clients.borrowed() as afterwards:
        assert afterwards == 0


def test_calls_that_fail_leave_their_client_free(clients):
    for _ in range(100):
        with suppress(ConnectionError), clients.borrowed() as lent:
            assert lent == 0
            raise ConnectionError


def test_a_call_past_the_limit_waits_for_another_to_end(clients):
    def call():
        with clients.borrowed() as lent:
            return lent

    with ThreadPoolExecutor(1) as pool, ExitStack() as others:
        with clients.borrowed() as first:
            start_calls(clients, others, CONNECTIONS - 1)
            late = pool.submit(call)
            assert not wait([late], timeout=0.05).done
        assert late.result(timeout=30) == first
