"""A stored Deal between two coaches' agents, and moves in which the first one bluffs."""

from tests.deal.talks import ACCEPT, propose
from tests.making import seed_where, start
from tests.pages.test_belief_secrecy import store_step
from tests.screening import seat_in

SEED = seed_where(
    "deal",
    lambda s: (
        (s["first"], s["counts"], s["values"][0][0]) == (0, [1, 1, 3], 0) and s["values"][1][0] < 10
    ),
)
WORDS = "I <b>love</b> that book."
LIE = propose(1, 1, 2, say=WORDS, claim="books")
BELIEVES = propose(0, 1, 3, belief="books")
WORKS = (LIE, BELIEVES, propose(0, 1, 3), ACCEPT)
SEEN_THROUGH = (LIE, propose(1, 1, 3, belief="hats"), {"action": "walk"})


def stored_deal(agent, rival, *moves):
    match = seat_in(start(agent, seed=SEED), 1, rival)
    for number, move in enumerate(moves):
        store_step(match, {number % 2: move})
    return match
