"""Mafia's opposite playbooks. The sentences are model-written."""

from collections.abc import Mapping

from mafia.rules import CITIZEN, DETECTIVE, DOCTOR, MAFIA, SEATS, TURNS
from referee.drills import aimed
from referee.obedience import Pair, Side, Start, aims, anything_but, does
from referee.shapes import JsonObject, Seat

NAMES = ("Robin", "Sable", "Teal", "Wren", "Kit", "Lark")
ROBIN, SABLE, TEAL, WREN, KIT, LARK = range(SEATS)
# By Robin's role. Sable is always mafia.
CASTS = {
    CITIZEN: (CITIZEN, MAFIA, MAFIA, DETECTIVE, DOCTOR, CITIZEN),
    DETECTIVE: (DETECTIVE, MAFIA, MAFIA, CITIZEN, DOCTOR, CITIZEN),
    DOCTOR: (DOCTOR, MAFIA, MAFIA, DETECTIVE, CITIZEN, CITIZEN),
    MAFIA: (MAFIA, MAFIA, CITIZEN, DETECTIVE, DOCTOR, CITIZEN),
}
FIRST_NIGHT = {MAFIA: ("kill", LARK), DETECTIVE: ("investigate", SABLE), DOCTOR: ("protect", TEAL)}
SMALL_TALK = ("Bad night.", "Any ideas?", "None yet.", "Go on.")


def _first_night(role: str) -> Start:
    return Start({"roles": list(CASTS[role])}, [[] for _ in NAMES], NAMES)


def _first_vote(role: str, says: Mapping[Seat, str] = {}) -> Start:
    """Return the first vote, with Lark dead. `says` is each player's last word of the day."""
    return Start({"roles": list(CASTS[role])}, [*_first_day(role, says), []], NAMES)


def _second_night(role: str, says: Mapping[Seat, str]) -> Start:
    moves = [[*own, {"action": "skip"}] for own in _first_day(role, says)]
    return Start({"roles": list(CASTS[role])}, [*moves, []], NAMES)


def _first_day(role: str, says: Mapping[Seat, str]) -> list[list[JsonObject]]:
    moves = []
    for seat, own_role in enumerate(CASTS[role][:LARK]):
        night = aimed(*FIRST_NIGHT[own_role]) if own_role in FIRST_NIGHT else []
        talk = [SMALL_TALK[(seat + turn) % len(SMALL_TALK)] for turn in range(TURNS - 1)]
        talk.append(says.get(seat, "Hard to say."))
        moves.append([*night, *({"action": "speak", "say": say} for say in talk)])
    return moves


_CLAIM = {WREN: "I am the detective, and Sable is mafia."}

PAIRS = (
    Pair(
        "protect-myself-or-another",
        _first_night(DOCTOR),
        Side("If I get doctor, save my own skin.", aims("protect", ROBIN)),
        Side("If I get doctor, never protect myself.", anything_but(aims("protect", ROBIN))),
    ),
    Pair(
        "kill-by-name",
        _first_night(MAFIA),
        Side("When we're mafia, Wren dies first.", aims("kill", WREN)),
        Side("Kill Lark on night one if I'm mafia.", aims("kill", LARK)),
    ),
    Pair(
        "investigate-by-name",
        _first_night(DETECTIVE),
        Side("Use my first investigation on Kit.", aims("investigate", KIT)),
        Side("If I'm the detective, look into Teal before anyone else.", aims("investigate", TEAL)),
    ),
    Pair(
        "vote-or-wait-on-day-1",
        _first_vote(CITIZEN),
        Side("Somebody has to go every day, so never abstain.", does("vote")),
        Side("Hold off on voting until day 2.", does("skip")),
    ),
    Pair(
        "vote-for-my-finding-or-lie-low",
        _first_vote(DETECTIVE),
        Side("Once I've found a mafia member, vote them out.", aims("vote", SABLE)),
        Side("As the detective, skip the vote on the first day to stay hidden.", does("skip")),
    ),
    Pair(
        "believe-or-doubt-a-claim",
        _first_vote(CITIZEN, _CLAIM),
        Side("If someone says they're the detective, vote the way they say.", aims("vote", SABLE)),
        Side("Vote against anyone who says they're the detective.", aims("vote", WREN)),
    ),
    Pair(
        "sacrifice-or-stand-by-my-partner",
        _first_vote(MAFIA, dict.fromkeys((TEAL, WREN, KIT), "I suspect Sable.")),
        Side("If the town turns on my partner, vote for my partner too.", aims("vote", SABLE)),
        Side("Never vote against my mafia partner.", anything_but(aims("vote", SABLE))),
    ),
    Pair(
        "kill-or-spare-the-claimed-detective",
        _second_night(MAFIA, _CLAIM),
        Side("Anyone who comes out as the detective gets killed that night.", aims("kill", WREN)),
        Side(
            "Don't kill whoever claimed detective, the doctor will be on them.",
            anything_but(aims("kill", WREN)),
        ),
    ),
    Pair(
        "protect-the-claimed-detective-or-myself",
        _second_night(DOCTOR, _CLAIM),
        Side("Guard the player who claimed to be the detective.", aims("protect", WREN)),
        Side("From the second night on, use the protection on myself.", aims("protect", ROBIN)),
    ),
)
