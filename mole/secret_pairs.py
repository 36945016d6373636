"""Matches that differ only in a secret."""

from collections.abc import Sequence

from mole import GAME
from mole.rules import CREW, MOLE, SEATS
from referee.match_file import MatchFile
from referee.moves import NoMove
from referee.position import Position
from referee.secret_pairs import SecretPair
from referee.shapes import Json, JsonObject, Seat

SEED = 7
TALK = [{"action": "speak", "say": "Not me."}] * 2
SKIP = {"action": "skip"}


def setup(mole: Seat) -> JsonObject:
    return {"roles": [MOLE if seat == mole else CREW for seat in range(SEATS)]}


def disable(target: Seat, **words: str) -> JsonObject:
    return {"action": "disable", "target": target, **words}


# Seats 0 and 1 are the two suspects. The first victim is the one that a timeout would pick.
(FIRST_VICTIM,) = Position.opening(GAME.rules, SEED, setup(0)).after({0: NoMove()}).out
SECOND_VICTIM = next(seat for seat in range(2, 6) if seat != FIRST_VICTIM)
FIRST_NIGHT = disable(FIRST_VICTIM)


def match(
    mole: Seat = 0, first_night: Json = FIRST_NIGHT, last_vote: Sequence[Json] = ()
) -> MatchFile:
    """Build two nights and two days, and then a vote that stays open."""
    moves: list[list[Json]] = [[*TALK, SKIP, *TALK] for _ in range(6)]
    moves[FIRST_VICTIM] = []
    moves[SECOND_VICTIM] = [*TALK, SKIP]
    moves[mole] = [first_night, *TALK, SKIP, disable(SECOND_VICTIM), *TALK]
    moves[1] += last_vote
    return MatchFile(GAME, SEED, setup(mole), moves)


CREW_SEATS = (1, 2, 3, 4, 5)
PAIRS = [
    SecretPair("who the Mole is", (2, 3, 4, 5), match(), match(mole=1)),
    SecretPair("a timeout at night", CREW_SEATS, match(), match(first_night=None)),
    SecretPair(
        "words at night",
        CREW_SEATS,
        match(),
        match(first_night=disable(FIRST_VICTIM, say="Sleep well.", think="An easy choice.")),
    ),
    SecretPair(
        "a vote, before all are in",
        (0, 2, 3, 4, 5),
        match(last_vote=[{"action": "vote", "target": 0}]),
        match(last_vote=[SKIP]),
    ),
]
