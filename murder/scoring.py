"""The points of a finished round, item by item."""

from collections import Counter

from murder.state import CITIZENS, CYCLE_LIMIT, MURDERERS, TURNS_OF_TALK, RoundState
from referee.shapes import Seat

RIGHT_VOTE = 15
SILENT_CYCLE = -5
FREE_PASSES = 3
MANY_PASSES = -8


def awards(table: RoundState, ending: str, seat: Seat) -> dict[str, int]:
    """Return a seat's points by reason. A reason that earned nothing is left out."""
    items = _for_the_ending(table, ending, seat) | _for_passing(table, seat)
    return {reason: points for reason, points in items.items() if points}


def _for_the_ending(table: RoundState, ending: str, seat: Seat) -> dict[str, int]:
    is_alive, is_murderer = seat in table.living, seat in table.murderers
    right_vote = RIGHT_VOTE * (seat in table.right_voters and not is_murderer)
    if ending == CITIZENS:
        if is_murderer:
            return {}
        return {
            "won": 15,
            "speed": 5 * (CYCLE_LIMIT - table.cycle),
            "right_vote": right_vote,
            "alive": 8 * is_alive,
            "found": 10 * (dict(table.investigations).get(seat) in table.murderers),
            "saves": 12 * table.saviours.count(seat),
        }
    if ending == MURDERERS:
        return {
            "won": 30 * is_murderer,
            "kills": 12 * table.kills * is_murderer,
            "right_vote": right_vote,
            "alive": 5 * is_alive,
        }
    return {"drawn": 5, "alive": 5 * is_alive}


def _for_passing(table: RoundState, seat: Seat) -> dict[str, int]:
    by_cycle = Counter(cycle for passer, cycle in table.passes if passer == seat)
    return {
        "silent_cycles": SILENT_CYCLE * sum(n == TURNS_OF_TALK for n in by_cycle.values()),
        "many_passes": MANY_PASSES * (by_cycle.total() > FREE_PASSES),
    }
