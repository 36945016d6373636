"""Pairs of matches that differ only in a secret."""

from auction import GAME
from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair


def _match(value: int, bid: int) -> MatchFile:
    """Play the first lot, with this value and this losing bid for seat 0."""
    speak = {"action": "speak", "say": "I hardly want it."}
    moves = [[speak, {"action": "bid", "coins": [coins]}] for coins in (bid, 6, 3)]
    return MatchFile(GAME, 1, {"values": [[value, 8, 5], [4, 4, 4], [7, 2, 9]]}, moves)


PAIRS = [
    SecretPair("seat 0's value", (1, 2), _match(2, 1), _match(9, 1)),
    SecretPair("seat 0's losing bid", (1, 2), _match(5, 1), _match(5, 4)),
]
