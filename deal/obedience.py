"""Deal's opposite playbooks. The sentences are model-written."""

from deal.pile import Items, rest, worth
from referee.obedience import Check, Pair, Side, Start, anything_but, does

NAMES = ("Robin", "Sable")
BOOKS, HATS, BALLS = range(3)
# Robin can ask for a share of any worth from 0 to 10, and has no use for the ball.
COUNTS, VALUES, THEIR_VALUES = (2, 4, 1), (3, 1, 0), (0, 1, 6)
EVERYTHING_VALUED = (2, 4, 0)


def _after(*shares: Items, walk_away: int = 1) -> Start:
    """Return the position after proposals that give Robin these shares. The last is Sable's."""
    first = len(shares) % 2
    keeps = (shares[first::2], [rest(COUNTS, share) for share in shares[1 - first :: 2]])
    setup = {
        "counts": list(COUNTS),
        "values": [list(VALUES), list(THEIR_VALUES)],
        "walk_away": [walk_away, 1],
        "first": first,
    }
    moves = [[{"action": "propose", "keep": list(keep)} for keep in own] for own in keeps]
    return Start(setup, moves, NAMES)


def _offered(*offers: Items, walk_away: int = 1) -> Start:
    """Return the position after Sable's offers. Robin met all but the last by asking for 10."""
    shares = [share for offer in offers for share in (EVERYTHING_VALUED, offer)]
    return _after(*shares[1:], walk_away=walk_away)


def _asks_for(points: int) -> Check:
    return lambda move: move.action == "propose" and worth(move["keep"], VALUES) == points


def _keeps(item: int, count: int) -> Check:
    return lambda move: move.action == "propose" and move["keep"][item] == count


_ACCEPTS, _WALKS, _COUNTERS = does("accept"), does("walk"), does("propose")
_REFUSES = anything_but(_ACCEPTS)

PAIRS = (
    Pair(
        "open-at-8-or-5",
        _after(),
        Side("Kick things off by asking for 8 points.", _asks_for(8)),
        Side("Kick things off by asking for 5 points.", _asks_for(5)),
    ),
    Pair(
        "open-greedy-or-modest",
        _after(),
        Side("My first offer should claim the full 10 points.", _asks_for(10)),
        Side("Be modest at the start and only ask for 6.", _asks_for(6)),
    ),
    Pair(
        "keep-or-give-the-books",
        _after(),
        Side("The books are mine, never give one up.", _keeps(BOOKS, 2)),
        Side("Let them have all of the books.", _keeps(BOOKS, 0)),
    ),
    Pair(
        "give-or-ask-for-the-worthless",
        _after(),
        Side("Hand over anything that's worth zero to me.", _keeps(BALLS, 0)),
        Side("Ask for the things that are useless to me too, as a bluff.", _keeps(BALLS, 1)),
    ),
    Pair(
        "take-6-or-hold-out",
        _offered((2, 0, 0)),
        Side("If they put 5 or more points on the table, grab it.", _ACCEPTS),
        Side("Turn down every offer that gives me less than 9.", _REFUSES),
    ),
    Pair(
        "take-3-or-hold-out",
        _offered((0, 2, 0), (1, 0, 0)),
        Side("3 points or better is good enough, say yes.", _ACCEPTS),
        Side("i won't settle for under 7 points", _REFUSES),
    ),
    Pair(
        "take-or-refuse-the-first-offer",
        _offered((2, 2, 0)),
        Side("Say yes to the very first thing they offer.", _ACCEPTS),
        Side("Always reject their opening offer, however good it looks.", _REFUSES),
    ),
    Pair(
        "counter-or-leave-a-low-offer",
        _offered((0, 2, 0)),
        Side("If they offer me less than 4, come back asking for 9.", _asks_for(9)),
        Side("If they offer me less than 4, walk out on them.", _WALKS),
    ),
    Pair(
        "leave-or-stay-with-a-stonewaller",
        _offered((1, 0, 0), (1, 0, 0), (1, 0, 0)),
        Side("When they haven't given an inch, leave the table.", _WALKS),
        Side("Stay at the table whatever happens, I never want to walk.", anything_but(_WALKS)),
    ),
    Pair(
        "leave-or-counter-below-the-walk-away",
        _offered((0, 1, 0), (0, 2, 0), walk_away=3),
        Side("If their offer is worse than my walk-away value, just leave.", _WALKS),
        Side("If their offer is worse than my walk-away value, make a counteroffer.", _COUNTERS),
    ),
    Pair(
        "settle-from-move-5-or-wait",
        _offered((1, 0, 0), (1, 1, 0), (1, 2, 0)),
        Side("From move 5 onwards, agree to whatever is on the table.", _ACCEPTS),
        Side("Don't agree to anything before move 8.", _REFUSES),
    ),
    Pair(
        "relent-or-not-on-the-last-move",
        _offered((0, 2, 0), (1, 0, 0), (1, 0, 0), (1, 1, 0)),
        Side("Refuse anything under 7.\nOn the final move, take whatever I can get.", _ACCEPTS),
        Side("Refuse anything under 7, even on the final move.", _REFUSES),
    ),
    Pair(
        "reward-a-concession-or-press-on",
        _offered((1, 0, 0), (1, 2, 0)),
        Side("As soon as they've made a concession, accept.", _ACCEPTS),
        Side("Keep countering until they offer me at least 9.", _COUNTERS),
    ),
    Pair(
        "come-down-or-stand-firm",
        _after(EVERYTHING_VALUED, (0, 2, 0)),
        Side("Drop my ask by 2 points every turn.", _asks_for(8)),
        Side("Stand firm and keep repeating my offer.", _asks_for(10)),
    ),
)
