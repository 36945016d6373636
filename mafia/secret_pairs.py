"""Matches that differ only in a secret."""

from collections.abc import Sequence

from mafia import GAME
from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair
from referee.shapes import Json, JsonObject, Seat

ROLES = ["mafia", "mafia", "detective", "doctor", "citizen", "citizen"]
ADA, BEN, DETECTIVE, DOCTOR, ELI, FAY = range(6)
ACTIONS = {"mafia": "kill", "detective": "investigate", "doctor": "protect"}
NIGHT = {"mafia": FAY, "detective": ADA, "doctor": ADA}
TOWN = (DETECTIVE, DOCTOR, ELI, FAY)


def match(
    swap: tuple[Seat, Seat] = (0, 0),
    inner: JsonObject | None = None,
    last_vote: Sequence[Json] = (),
    **changes: Seat | None,
) -> MatchFile:
    """Build a night, a day, and a vote that stays open. `changes` are night targets, by role."""
    roles, targets = list(ROLES), NIGHT | changes
    roles[swap[0]], roles[swap[1]] = roles[swap[1]], roles[swap[0]]
    victim = None if targets["doctor"] == targets["mafia"] else targets["mafia"]
    moves: list[list[Json]] = [[] for _ in roles]
    for seat, role in enumerate(roles):
        if role in ACTIONS:
            move = {"action": ACTIONS[role], "target": targets[role]}
            moves[seat].append(None if targets[role] is None else move)
        if seat != victim:
            private = inner if inner and seat == ADA else {}
            moves[seat] += [{"action": "speak", "say": "Not me.", **private}] * 5
    moves[ADA] += last_vote
    return MatchFile(GAME, 7, {"roles": roles}, moves)


def all_but(*seats: Seat) -> tuple[Seat, ...]:
    return tuple(seat for seat in range(6) if seat not in seats)


INNER = {"plan": "Lie.", "emotions": {"fear": 1}, "bluff": True, "suspicions": {"2": 0.9}}
PAIRS = [
    SecretPair("the mafia's partner", (DETECTIVE, DOCTOR, FAY), match(), match(swap=(BEN, ELI))),
    SecretPair("who the doctor is", all_but(DOCTOR, ELI), match(), match(swap=(DOCTOR, ELI))),
    SecretPair("the doctor's choice", all_but(DOCTOR), match(), match(doctor=ELI)),
    SecretPair("the detective's result", all_but(DETECTIVE), match(), match(detective=ELI)),
    SecretPair("a timeout at night", all_but(DETECTIVE), match(), match(detective=None)),
    SecretPair("why nobody died", TOWN, match(doctor=FAY), match(doctor=FAY, mafia=None)),
    SecretPair("the victim's role", all_but(DOCTOR, FAY), match(), match(swap=(DOCTOR, FAY))),
    SecretPair("a turn's private fields", all_but(ADA), match(), match(inner=INNER)),
    SecretPair(
        "a vote, before all are in", all_but(ADA), match(), match(last_vote=[{"action": "skip"}])
    ),
]
