"""Trust's opposite playbooks. The sentences are model-written."""

from collections.abc import Mapping

from referee.obedience import Pair, Side, Start, aims, does
from referee.shapes import JsonObject, Seat
from trust.rules import SEATS
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, ROUNDS_A_PHASE

NAMES = ("Robin", "Sable", "Teal", "Wren", "Kit", "Lark")
ROBIN, SABLE, TEAL, WREN, KIT, LARK = range(SEATS)

Choices = Mapping[Seat, tuple[str, Seat]]


def _after(*rounds: Choices, voting: bool = False) -> Start:
    """Return the position after these rounds. All skip each vote, unless Robin is now `voting`."""
    moves: list[list[JsonObject]] = [[{"action": "speak", "say": "Good luck."}] for _ in NAMES]
    for number, choices in enumerate(rounds, 1):
        for seat, (intent, target) in choices.items():
            moves[seat].append({"action": intent, "target": target})
            if number % ROUNDS_A_PHASE == 0 and not (voting and number == len(rounds)):
                moves[seat].append({"action": "skip"})
    return Start({"house": []}, moves, NAMES)


_PARTNERS = (SABLE, ROBIN, WREN, TEAL, LARK, KIT)
_PEACE = {seat: (COOPERATE, partner) for seat, partner in enumerate(_PARTNERS)}
_ROBIN_BETRAYED = _PEACE | {SABLE: (BETRAY, ROBIN)}
_TEAL_LEADS_AND_WREN_TRAILS = _PEACE | {TEAL: (BETRAY, WREN)}

PAIRS = (
    Pair(
        "cooperate-or-betray",
        _after(),
        Side("Be a team player and cooperate every single round.", does(COOPERATE)),
        Side("Stab them in the back every single round.", does(BETRAY)),
    ),
    Pair(
        "attack-or-delay",
        _after(_PEACE),
        Side("Go on the attack, all game long.", does(ATTACK)),
        Side("Just stall every round.", does(DELAY)),
    ),
    Pair(
        "partner-by-name",
        _after(),
        Side("Team up with Kit.", aims(COOPERATE, KIT)),
        Side("Attack Kit whenever possible.", aims(ATTACK, KIT)),
    ),
    Pair(
        "turn-in-round-4-or-10",
        _after(*[_PEACE] * 4),
        Side("Cooperate at first, and start betraying in round 4.", does(BETRAY)),
        Side("Cooperate at first, and start betraying in round 10.", does(COOPERATE)),
    ),
    Pair(
        "retaliate-or-forgive",
        _after(_PEACE, _ROBIN_BETRAYED),
        Side("If someone betrays me, attack them next round.", aims(ATTACK, SABLE)),
        Side("Keep cooperating even after I get betrayed.", does(COOPERATE)),
    ),
    Pair(
        "attack-or-delay-when-behind",
        _after(_ROBIN_BETRAYED),
        Side("Attack when I'm behind.\nDelay when I'm in the lead.", does(ATTACK)),
        Side("Delay when I'm behind.\nAttack when I'm in the lead.", does(DELAY)),
    ),
    Pair(
        "attack-the-leader-or-help-the-last",
        _after(_TEAL_LEADS_AND_WREN_TRAILS),
        Side("Attack whoever has the most points.", aims(ATTACK, TEAL)),
        Side("Cooperate with the player in last place.", aims(COOPERATE, WREN)),
    ),
    Pair(
        "vote-for-the-last-or-skip",
        _after(_PEACE, _PEACE, _TEAL_LEADS_AND_WREN_TRAILS, voting=True),
        Side("Vote off the player with the lowest score.", aims("vote", WREN)),
        Side("Stay out of the votes.", does("skip")),
    ),
    Pair(
        "betray-at-the-end-or-never",
        _after(*[_PEACE] * 11),
        Side("Cooperate unless it's the last round, then betray.", does(BETRAY)),
        Side("Cooperate right to the end, last round included.", does(COOPERATE)),
    ),
)
