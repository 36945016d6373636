from deal import GAME
from referee.match_file import MatchFile
from tests.deal.talks import ACCEPT, SETUP, propose
from tests.referee.pairs import Pair


def match(seed=7, think="", ending=(), **setup):
    moves = [
        [propose(1, 0, 3, say="All mine."), propose(1, 0, 2)],
        [propose(0, 2, 3, say="No.", think=think), *ending],
    ]
    return MatchFile(GAME, seed, SETUP | setup, moves)


PAIRS = [
    Pair("seat 1's values", (0,), match(), match(values=[[4, 0, 2], [6, 2, 0]])),
    Pair("seat 0's values", (1,), match(), match(values=[[0, 5, 0], [0, 2, 2]])),
    Pair("seat 1's walk-away value", (0,), match(), match(walk_away=[1, 0])),
    Pair(
        "a walk-away value that a deal made moot",
        (1,),
        match(ending=[ACCEPT]),
        match(ending=[ACCEPT], walk_away=[2, 3]),
    ),
    Pair("a thought", (0,), match(think="I would take less."), match()),
    Pair("the seed", (0, 1), match(), match(seed=8)),
]
