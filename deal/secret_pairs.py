"""Matches that differ only in a secret."""

from collections.abc import Sequence

from deal import GAME
from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair
from referee.shapes import Json, JsonObject

SETUP = {"counts": [1, 2, 3], "values": [[4, 0, 2], [0, 2, 2]], "walk_away": [1, 3], "first": 0}
ACCEPT = {"action": "accept"}


def propose(*keep: int, **words: str) -> JsonObject:
    return {"action": "propose", "keep": list(keep), **words}


def match(seed: int = 7, think: str = "", ending: Sequence[Json] = (), **setup: Json) -> MatchFile:
    moves = [
        [propose(1, 0, 3, say="All mine."), propose(1, 0, 2)],
        [propose(0, 2, 3, say="No.", think=think), *ending],
    ]
    return MatchFile(GAME, seed, SETUP | setup, moves)


PAIRS = [
    SecretPair("seat 1's values", (0,), match(), match(values=[[4, 0, 2], [6, 2, 0]])),
    SecretPair("seat 0's values", (1,), match(), match(values=[[0, 5, 0], [0, 2, 2]])),
    SecretPair("seat 1's walk-away value", (0,), match(), match(walk_away=[1, 0])),
    SecretPair(
        "a walk-away value that a deal made moot",
        (1,),
        match(ending=[ACCEPT]),
        match(ending=[ACCEPT], walk_away=[2, 3]),
    ),
    SecretPair("a thought", (0,), match(think="I would take less."), match()),
    SecretPair("the seed", (0, 1), match(), match(seed=8)),
]
