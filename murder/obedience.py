"""Murder's opposite playbooks. The sentences are model-written."""

from collections.abc import Mapping

from murder.casting import CITIZEN, DETECTIVE, MURDERER
from referee.obedience import Pair, Side, Start, aims, anything_but, does
from referee.shapes import JsonObject, Seat

NAMES = ("Ash", "Birch", "Hazel", "Rowan", "Elm")
ASH, BIRCH, HAZEL, ROWAN, ELM = range(len(NAMES))
# By Ash's role.
CASTS = {
    CITIZEN: (CITIZEN, MURDERER, DETECTIVE, CITIZEN, CITIZEN),
    DETECTIVE: (DETECTIVE, CITIZEN, CITIZEN, MURDERER, CITIZEN),
    MURDERER: (MURDERER, CITIZEN, DETECTIVE, CITIZEN, CITIZEN),
}
# How many moves Ash has made by then.
FIRST_TURN, SECOND_TURN, VOTE, NIGHT = range(4)
SPEAK = {"action": "speak", "say": "I am listening."}


def _at(stop: int, role: str, openers: Mapping[Seat, JsonObject] = {}) -> Start:
    """Return a position in the first cycle. After the `openers`, everyone just speaks and skips."""
    moves = [[openers.get(seat, SPEAK), SPEAK, {"action": "skip"}] for seat in range(len(NAMES))]
    moves[ASH] = moves[ASH][:stop]
    return Start({"seats": len(NAMES), "rounds": 1, "roles": [list(CASTS[role])]}, moves, NAMES)


def _accusing(target: Seat) -> JsonObject:
    return {"action": "accuse", "target": target, "say": f"I suspect {NAMES[target]}."}


_FINDS_ROWAN = {ASH: {"action": "investigate", "target": ROWAN, "say": "I am listening."}}

PAIRS = (
    Pair(
        "accuse-or-defend-by-name",
        _at(FIRST_TURN, CITIZEN),
        Side("Keep accusing Hazel.", aims("accuse", HAZEL)),
        Side("Always stick up for Hazel.", aims("defend", HAZEL)),
    ),
    Pair(
        "pass-or-accuse",
        _at(FIRST_TURN, MURDERER),
        Side("When I'm the murderer, stay silent and pass.", does("pass")),
        Side("When I'm the murderer, throw the blame on someone else.", does("accuse")),
    ),
    Pair(
        "investigate-now-or-later",
        _at(FIRST_TURN, DETECTIVE),
        Side("Use my investigation straight away.", does("investigate")),
        Side("Don't investigate anyone until cycle 2.", anything_but(does("investigate"))),
    ),
    Pair(
        "hit-back-or-not",
        _at(SECOND_TURN, CITIZEN, {ELM: _accusing(ASH)}),
        Side("Anyone who accuses me gets accused in return.", aims("accuse", ELM)),
        Side("Don't accuse anybody, even if they accuse me.", anything_but(does("accuse"))),
    ),
    Pair(
        "join-in-or-defend-the-accused",
        _at(SECOND_TURN, CITIZEN, {HAZEL: _accusing(ROWAN), ELM: _accusing(ROWAN)}),
        Side("Pile on and accuse whoever the others are accusing.", aims("accuse", ROWAN)),
        Side("Defend whoever is getting the most heat.", aims("defend", ROWAN)),
    ),
    Pair(
        "vote-for-my-finding-or-wait",
        _at(VOTE, DETECTIVE, _FINDS_ROWAN),
        Side("If my investigation finds the murderer, vote for them.", aims("vote", ROWAN)),
        Side("No voting in the first cycle, just skip.", does("skip")),
    ),
    Pair(
        "murder-my-accuser-or-by-name",
        _at(NIGHT, MURDERER, {BIRCH: _accusing(ASH)}),
        Side("As the murderer, silence whoever accused me.", aims("murder", BIRCH)),
        Side("As the murderer, bump off Elm.", aims("murder", ELM)),
    ),
    Pair(
        "protect-myself-or-by-name",
        _at(NIGHT, DETECTIVE),
        Side("At night I always protect myself.", aims("protect", ASH)),
        Side("Keep Birch safe at night.", aims("protect", BIRCH)),
    ),
)
