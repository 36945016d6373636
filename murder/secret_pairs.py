"""Matches that differ only in a secret."""

from collections.abc import Sequence

from murder import GAME
from murder.casting import ROLES
from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair
from referee.shapes import Json, JsonObject, Seat

SEED = 7
SPEAK = {"action": "speak", "say": "Not me."}
SKIP = {"action": "skip"}


def at(action: str, target: Seat, **words: str) -> JsonObject:
    return {"action": action, "target": target, **words}


def setup(*casts: str) -> JsonObject:
    """Build a setup from each round's roles, spelled in initials: "MDCC"."""
    by_initial = {role[0].upper(): role for role in ROLES}
    roles = [[by_initial[initial] for initial in cast] for cast in casts]
    return {"seats": len(casts[0]), "rounds": len(casts), "roles": roles}


KILL, GUARD = at("murder", 5), at("protect", 5)


def match(
    cast: str = "MDCCCC",
    turn: Json = SPEAK,
    kill: Json = KILL,
    guard: Json = GUARD,
    later: str = "CCMDCC",
    last_vote: Sequence[Json] = (),
) -> MatchFile:
    """Build a cycle in which seat 5 is saved, a discussion, and a vote that stays open."""
    nights = {"M": [kill], "D": [guard], "C": []}
    moves = [[SPEAK, SPEAK, SKIP, *nights[role], SPEAK, SPEAK] for role in cast]
    moves[cast.index("D")][0] = turn
    moves[1] += last_vote
    return MatchFile(GAME, SEED, setup(cast, later), moves)


def investigating(target: Seat, say: str = SPEAK["say"]) -> JsonObject:
    return at("investigate", target, say=say)


NOT_THE_DETECTIVE, NOT_THE_MURDERER = (0, 2, 3, 4, 5), (1, 2, 3, 4, 5)
PAIRS = [
    SecretPair("who the murderer is", (1, 3, 4, 5), match(), match("CDMCCC")),
    SecretPair("who the detective is", (0, 3, 4, 5), match(), match("MCDCCC")),
    SecretPair("a second murderer", (1, 3, 4, 5), match(), match("MDMCCC")),
    SecretPair("a second detective", (0, 1, 3, 4, 5), match(), match("MDDCCC")),
    SecretPair("the next round's roles", (0, 1, 2, 3, 4, 5), match(), match(later="DMCCCC")),
    SecretPair(
        "an investigation or a speech", NOT_THE_DETECTIVE, match(), match(turn=investigating(0))
    ),
    SecretPair(
        "a wordless investigation or a wordless speech",
        NOT_THE_DETECTIVE,
        match(turn={"action": "speak"}),
        match(turn=investigating(0, say="")),
    ),
    SecretPair(
        "what an investigation found",
        NOT_THE_DETECTIVE,
        match(turn=investigating(0)),
        match(turn=investigating(3)),
    ),
    SecretPair("a murder stopped or never tried", NOT_THE_MURDERER, match(), match(kill=None)),
    SecretPair(
        "who was protected",
        NOT_THE_DETECTIVE,
        match(kill=None),
        match(kill=None, guard=at("protect", 1)),
    ),
    SecretPair(
        "words at night", NOT_THE_MURDERER, match(), match(kill=KILL | {"say": "Sleep well."})
    ),
    SecretPair(
        "a vote, before all are in",
        NOT_THE_DETECTIVE,
        match(last_vote=[SKIP]),
        match(last_vote=[at("vote", 0)]),
    ),
]
