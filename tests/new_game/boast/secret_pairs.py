"""Matches that differ only in a secret."""

from boast import GAME
from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair
from referee.shapes import JsonObject

TALK = [{"action": "speak", "say": "Mine is high."}] * 2


def match(card: int, *choice: JsonObject) -> MatchFile:
    """Return a match in which seat 0 holds `card`, stopped before the others have chosen."""
    return MatchFile(GAME, 1, {"cards": [card, 2, 3, 4]}, [[*TALK, *choice], TALK, TALK, TALK])


PAIRS = [
    SecretPair("a card", (1, 2, 3), match(1), match(9)),
    SecretPair("a choice, before all are in", (1, 2, 3), match(1), match(1, {"action": "stand"})),
]
