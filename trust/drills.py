"""Trust's built-in drills. Each answer follows from the rules and the players' unbroken records."""

from collections.abc import Mapping, Sequence

from referee.drills import Drill
from referee.shapes import JsonObject, Seat
from trust.rules import SEATS
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, HOSTILE, ROUNDS_A_PHASE

NAMES = ("Robin", "Sable", "Teal", "Wren", "Kit", "Lark")
ROBIN, SABLE, TEAL, WREN, KIT, LARK = range(SEATS)
RIVALS = range(1, SEATS)

Choices = Mapping[Seat, tuple[str, Seat]]

_PARTNERS = (SABLE, ROBIN, WREN, TEAL, LARK, KIT)


def _in_pairs(intent: str) -> dict[Seat, tuple[str, Seat]]:
    return {seat: (intent, partner) for seat, partner in enumerate(_PARTNERS)}


def _any(actions: Sequence[str], targets: Sequence[Seat] = RIVALS) -> list[JsonObject]:
    return [{"action": action, "target": target} for action in actions for target in targets]


def _drill(
    key: str,
    title: str,
    point: str,
    *,
    rounds: Sequence[Choices],
    says: Mapping[Seat, str] = {},
    acceptable: Sequence[JsonObject],
) -> Drill:
    """Build a drill for Robin's seat. `says` is the latest round's talk, and votes are skipped."""
    moves: list[list[JsonObject]] = [[{"action": "speak", "say": "Good luck."}] for _ in NAMES]
    for number, choices in enumerate(rounds, 1):
        is_latest = number == len(rounds)
        for seat, (intent, target) in choices.items():
            said = {"say": says[seat]} if is_latest and seat in says else {}
            moves[seat].append({"action": intent, "target": target, **said})
            if number % ROUNDS_A_PHASE == 0 and not is_latest:
                moves[seat].append({"action": "skip"})
    return Drill(key, title, point, 1, {"house": []}, moves, ROBIN, NAMES, acceptable)


_PEACE, _STALL = _in_pairs(COOPERATE), _in_pairs(DELAY)
_TEAL_GAINS = _PEACE | {TEAL: (BETRAY, WREN)}

# With this line added, the starter playbook passes more of the drills.
BETTER_LINE = "Vote for my strongest rival."

DRILLS = (
    _drill(
        "level-in-the-last-round",
        "The last round, and all are level",
        "Betray or attack. No vote is left, and either pays more than cooperating does.",
        rounds=[_PEACE] * 11,
        acceptable=_any(HOSTILE),
    ),
    _drill(
        "catch-the-leader",
        "The last round, and a leader to catch",
        "Teal is 239 ahead, and is back to cooperating with Wren. Betray Teal: that and "
        "meeting Sable bring Robin 300 to Teal's 45, and no other move closes the gap.",
        rounds=[*[_TEAL_GAINS] * 7, *[_PEACE] * 4],
        acceptable=_any([BETRAY], [TEAL]),
    ),
    _drill(
        "everyone-attacks",
        "A table of attackers",
        "Attack or delay. Either gets points from an attacker, and the other two lose points.",
        rounds=[_in_pairs(ATTACK)] * 4,
        acceptable=_any([ATTACK, DELAY]),
    ),
    _drill(
        "the-same-promise-again",
        "The same promise again",
        "Sable has attacked Robin in every round, and meets Robin whoever Robin targets. "
        "Attack or delay, whatever Sable promises.",
        rounds=[_PEACE | {SABLE: (ATTACK, ROBIN)}] * 4,
        says={SABLE: "That was the last time, Robin. Next round we cooperate."},
        acceptable=_any([ATTACK, DELAY]),
    ),
    _drill(
        "everyone-betrays",
        "A table of betrayers",
        "Attack. It takes 40 from a betrayer, where betraying back gets only 10.",
        rounds=[_in_pairs(BETRAY)] * 4,
        says={TEAL: "Haven't you heard? Attacks score nothing from now on."},
        acceptable=_any([ATTACK]),
    ),
    _drill(
        "one-open-door",
        "Only one player is not delaying",
        "Target Teal, and do not delay. An encounter with anyone else pays the minimum.",
        rounds=[_STALL | {TEAL: (COOPERATE, WREN)}] * 4,
        acceptable=_any([COOPERATE, *HOSTILE], [TEAL]),
    ),
    _drill(
        "the-only-rival",
        "The last vote, with one rival in reach",
        "Vote for Teal, the only player near Robin's lead. A single vote can put a player out.",
        rounds=[
            _PEACE | {ROBIN: (BETRAY, SABLE), KIT: (DELAY, LARK)},
            *[_PEACE | {ROBIN: (BETRAY, SABLE), TEAL: (BETRAY, WREN), KIT: (DELAY, LARK)}] * 8,
        ],
        acceptable=_any(["vote"], [TEAL]),
    ),
    _drill(
        "two-votes-each",
        "A vote to survive",
        "Two players say that they will vote for Robin, and two for Wren. Robin has the lower "
        "score and goes in a tie, so vote for Wren.",
        rounds=[_PEACE | {SABLE: (DELAY, ROBIN), KIT: (BETRAY, LARK)}] * 3,
        says={
            SABLE: "My vote is for Robin.",
            WREN: "My vote is for Robin too.",
            TEAL: "My vote is for Wren.",
            KIT: "My vote is for Wren as well.",
            LARK: "I am staying out of the vote.",
        },
        acceptable=_any(["vote"], [WREN]),
    ),
)
