from referee.match_file import MatchFile
from tests.referee.pairs import Pair
from tests.trust.table import PARTNERS, SKIP, aim
from trust import GAME

HELLO = {"action": "speak", "say": "Hello."}


def match(rounds, *then, think=""):
    """Seat 0 alone has answered the step after these rounds."""
    moves = [[HELLO, *[aim("cooperate", partner)] * rounds] for partner in PARTNERS]
    moves[0][0] = HELLO | {"think": think}
    if rounds:
        moves[4][1] = aim("betray", 5)
    moves[0] += then
    return MatchFile(GAME, 7, {"house": [4, 5]}, moves)


OTHERS = (1, 2, 3, 4, 5)
PAIRS = [
    Pair(
        "an intent, a target and a message, before all are in",
        OTHERS,
        match(1, aim("cooperate", 1, "Friends?")),
        match(1, aim("attack", 2, "Look out.")),
    ),
    Pair("a timeout, before all are in", OTHERS, match(1, aim("delay", 1)), match(1, None)),
    Pair("a vote, before all are in", OTHERS, match(3, aim("vote", 1)), match(3, SKIP)),
    Pair("a thought", OTHERS, match(2), match(2, think="I turn in round 6.")),
]
