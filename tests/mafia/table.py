"""A Mafia match, played a phase at a time."""

from mafia import GAME
from referee.position import Position
from tests.mole.table import is_day, vote
from tests.referee.playing import after

ROLES = ["mafia", "mafia", "detective", "doctor", "citizen", "citizen"]
ADA, BEN, DETECTIVE, DOCTOR, ELI, FAY = range(6)


def opening(roles=ROLES, seed=7):
    return Position.opening(GAME.rules, seed, {"roles": roles})


def night(position, targets):
    """Each seat aims the action of its role. Seats that are left out time out."""
    actions = {seat: next(iter(ask.actions)) for seat, ask in position.asks.items()}
    return after(position, {s: {"action": actions[s], "target": t} for s, t in targets.items()})


def day(position, says=None):
    """All five turns, with each seat saying the same in each."""
    while is_day(position):
        moves = {s: {"action": "speak", "say": (says or {}).get(s)} for s in position.asks}
        position = after(position, moves)
    return position


def cycle(position, targets=None, choices=None, says=None):
    return vote(day(night(position, targets or {}), says), choices or {})


def to_the_end(position):
    while position.asks:
        position = after(position, {})
    return position
