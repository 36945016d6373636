from contextlib import ExitStack
from itertools import count

from players.lending import CALLS_A_CLIENT, Clients


def test_a_second_client_is_lent_only_while_the_first_is_full():
    clients = Clients(count().__next__)
    with ExitStack() as calls:
        lent = [calls.enter_context(clients.borrowed()) for _ in range(CALLS_A_CLIENT + 1)]
    with clients.borrowed() as afterwards:
        assert [*lent, afterwards] == [0] * CALLS_A_CLIENT + [1, 0]
