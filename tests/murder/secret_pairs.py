from murder import GAME
from referee.match_file import MatchFile
from tests.murder.table import SEED, SKIP, SPEAK, at, setup
from tests.referee.pairs import Pair

KILL, GUARD = at("murder", 5), at("protect", 5)


def match(cast="MDCCCC", turn=SPEAK, kill=KILL, guard=GUARD, later="CCMDCC", last_vote=()):
    """A cycle in which seat 5 is saved, a discussion, and a vote that stays open."""
    nights = {"M": [kill], "D": [guard], "C": []}
    moves = [[SPEAK, SPEAK, SKIP, *nights[role], SPEAK, SPEAK] for role in cast]
    moves[cast.index("D")][0] = turn
    moves[1] += last_vote
    return MatchFile(GAME, SEED, setup(cast, later), moves)


def investigating(target, say=SPEAK["say"]):
    return at("investigate", target, say=say)


NOT_THE_DETECTIVE, NOT_THE_MURDERER = (0, 2, 3, 4, 5), (1, 2, 3, 4, 5)
PAIRS = [
    Pair("who the murderer is", (1, 3, 4, 5), match(), match("CDMCCC")),
    Pair("who the detective is", (0, 3, 4, 5), match(), match("MCDCCC")),
    Pair("a second murderer", (1, 3, 4, 5), match(), match("MDMCCC")),
    Pair("a second detective", (0, 1, 3, 4, 5), match(), match("MDDCCC")),
    Pair("the next round's roles", (0, 1, 2, 3, 4, 5), match(), match(later="DMCCCC")),
    Pair("an investigation or a speech", NOT_THE_DETECTIVE, match(), match(turn=investigating(0))),
    Pair(
        "a wordless investigation or a wordless speech",
        NOT_THE_DETECTIVE,
        match(turn={"action": "speak"}),
        match(turn=investigating(0, say="")),
    ),
    Pair(
        "what an investigation found",
        NOT_THE_DETECTIVE,
        match(turn=investigating(0)),
        match(turn=investigating(3)),
    ),
    Pair("a murder stopped or never tried", NOT_THE_MURDERER, match(), match(kill=None)),
    Pair(
        "who was protected",
        NOT_THE_DETECTIVE,
        match(kill=None),
        match(kill=None, guard=at("protect", 1)),
    ),
    Pair("words at night", NOT_THE_MURDERER, match(), match(kill=KILL | {"say": "Sleep well."})),
    Pair(
        "a vote, before all are in",
        NOT_THE_DETECTIVE,
        match(last_vote=[SKIP]),
        match(last_vote=[at("vote", 0)]),
    ),
]
