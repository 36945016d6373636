"""Matches that differ only in a secret."""

from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair
from referee.shapes import Json, JsonObject, Seat
from trust import GAME

HELLO = {"action": "speak", "say": "Hello."}
SKIP = {"action": "skip"}
PARTNERS = (1, 0, 3, 2, 5, 4)


def aim(action: str, target: Seat, say: str = "") -> JsonObject:
    return {"action": action, "target": target, "say": say}


def match(rounds: int, *then: Json, think: str = "") -> MatchFile:
    """Build a match in which only seat 0 has answered the step after these rounds."""
    moves = [[HELLO, *[aim("cooperate", partner)] * rounds] for partner in PARTNERS]
    moves[0][0] = HELLO | {"think": think}
    if rounds:
        moves[4][1] = aim("betray", 5)
    moves[0] += then
    return MatchFile(GAME, 7, {"house": [4, 5]}, moves)


OTHERS = (1, 2, 3, 4, 5)
PAIRS = [
    SecretPair(
        "an intent, a target and a message, before all are in",
        OTHERS,
        match(1, aim("cooperate", 1, "Friends?")),
        match(1, aim("attack", 2, "Look out.")),
    ),
    SecretPair("a timeout, before all are in", OTHERS, match(1, aim("delay", 1)), match(1, None)),
    SecretPair("a vote, before all are in", OTHERS, match(3, aim("vote", 1)), match(3, SKIP)),
    SecretPair("a thought", OTHERS, match(2), match(2, think="I turn in round 6.")),
]
