from mafia import GAME
from referee.match_file import MatchFile
from tests.mafia.table import ADA, BEN, DETECTIVE, DOCTOR, ELI, FAY, ROLES
from tests.referee.pairs import Pair

ACTIONS = {"mafia": "kill", "detective": "investigate", "doctor": "protect"}
NIGHT = {"mafia": FAY, "detective": ADA, "doctor": ADA}
TOWN = (DETECTIVE, DOCTOR, ELI, FAY)


def match(swap=(0, 0), inner=None, last_vote=(), **changes):
    """A night, a day, and a vote that stays open. `changes` are night targets, by role."""
    roles, targets = list(ROLES), NIGHT | changes
    roles[swap[0]], roles[swap[1]] = roles[swap[1]], roles[swap[0]]
    victim = None if targets["doctor"] == targets["mafia"] else targets["mafia"]
    moves = [[] for _ in roles]
    for seat, role in enumerate(roles):
        if role in ACTIONS:
            move = {"action": ACTIONS[role], "target": targets[role]}
            moves[seat].append(None if targets[role] is None else move)
        if seat != victim:
            private = inner if inner and seat == ADA else {}
            moves[seat] += [{"action": "speak", "say": "Not me.", **private}] * 5
    moves[ADA] += last_vote
    return MatchFile(GAME, 7, {"roles": roles}, moves)


def all_but(*seats):
    return tuple(seat for seat in range(6) if seat not in seats)


INNER = {"plan": "Lie.", "emotions": {"fear": 1}, "bluff": True, "suspicions": {"2": 0.9}}
PAIRS = [
    Pair("the mafia's partner", (DETECTIVE, DOCTOR, FAY), match(), match(swap=(BEN, ELI))),
    Pair("who the doctor is", all_but(DOCTOR, ELI), match(), match(swap=(DOCTOR, ELI))),
    Pair("the doctor's choice", all_but(DOCTOR), match(), match(doctor=ELI)),
    Pair("the detective's result", all_but(DETECTIVE), match(), match(detective=ELI)),
    Pair("a timeout at night", all_but(DETECTIVE), match(), match(detective=None)),
    Pair("why nobody died", TOWN, match(doctor=FAY), match(doctor=FAY, mafia=None)),
    Pair("the victim's role", all_but(DOCTOR, FAY), match(), match(swap=(DOCTOR, FAY))),
    Pair("a turn's private fields", all_but(ADA), match(), match(inner=INNER)),
    Pair("a vote, before all are in", all_but(ADA), match(), match(last_vote=[{"action": "skip"}])),
]
