"""A Mole match, played a phase at a time."""

from mole import GAME
from referee.position import Position
from tests.referee.playing import after

SKIP = "skip"


def setup(mole):
    return {"roles": ["mole" if seat == mole else "crew" for seat in range(6)]}


def opening(mole=0, seed=7):
    return Position.opening(GAME.rules, seed, setup(mole))


def night(position, victim):
    (mole,) = position.asks
    return after(position, {mole: {"action": "disable", "target": victim}})


def is_day(position):
    return any("speak" in ask.actions for ask in position.asks.values())


def day(position, says=None, until=None):
    """Both rounds of talk, or as far as the turn of the seat `until`."""
    while is_day(position) and until not in position.asks:
        (seat,) = position.asks
        position = after(position, {seat: {"action": "speak", "say": (says or {}).get(seat)}})
    return position


def ballot(choice):
    return {"action": "skip"} if choice == SKIP else {"action": "vote", "target": choice}


def vote(position, choices):
    """Seats that are left out time out."""
    return after(position, {seat: ballot(choice) for seat, choice in choices.items()})


def cycle(position, victim, choices=None):
    return vote(day(night(position, victim)), choices or {})
