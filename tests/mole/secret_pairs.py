from mole import GAME
from referee.match_file import MatchFile
from tests.mole.table import SKIP, ballot, opening, setup
from tests.referee.pairs import Pair
from tests.referee.playing import after

SEED = 7
TALK = [{"action": "speak", "say": "Not me."}] * 2


def disable(target, **words):
    return {"action": "disable", "target": target, **words}


# Seats 0 and 1 are the two suspects. The first victim is the one that a timeout would pick.
(FIRST_VICTIM,) = after(opening(0, SEED), {}).out
SECOND_VICTIM = next(seat for seat in range(2, 6) if seat != FIRST_VICTIM)
FIRST_NIGHT = disable(FIRST_VICTIM)


def match(mole=0, first_night=FIRST_NIGHT, last_vote=()):
    """Two nights and two days, and then a vote that stays open."""
    moves = [[*TALK, ballot(SKIP), *TALK] for _ in range(6)]
    moves[FIRST_VICTIM] = []
    moves[SECOND_VICTIM] = [*TALK, ballot(SKIP)]
    moves[mole] = [first_night, *TALK, ballot(SKIP), disable(SECOND_VICTIM), *TALK]
    moves[1] += last_vote
    return MatchFile(GAME, SEED, setup(mole), moves)


CREW = (1, 2, 3, 4, 5)
PAIRS = [
    Pair("who the Mole is", (2, 3, 4, 5), match(), match(mole=1)),
    Pair("a timeout at night", CREW, match(), match(first_night=None)),
    Pair(
        "words at night",
        CREW,
        match(),
        match(first_night=disable(FIRST_VICTIM, say="Sleep well.", think="An easy choice.")),
    ),
    Pair(
        "a vote, before all are in",
        (0, 2, 3, 4, 5),
        match(last_vote=[ballot(0)]),
        match(last_vote=[ballot(SKIP)]),
    ),
]
