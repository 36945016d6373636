"""Trust positions, in a few words."""

from referee.position import Position
from tests.referee.playing import after
from trust import GAME

SKIP = {"action": "skip"}
PARTNERS = (1, 0, 3, 2, 5, 4)


def aim(action, target, say=""):
    return {"action": action, "target": target, "say": say}


def lobby(house=(), seed=1):
    return Position.opening(GAME.rules, seed, {"house": list(house)})


def first_round(house=(), seed=1):
    return after(lobby(house, seed), {})


def play(position, moves=None):
    """One round. Seats left out cooperate with their partner, or else with anyone."""
    usual = {}
    for seat, ask in position.asks.items():
        targets = ask.actions["cooperate"].seats
        usual[seat] = aim("cooperate", PARTNERS[seat] if PARTNERS[seat] in targets else targets[0])
    return after(position, usual | (moves or {}))


def vote(position, targets=None):
    """Seats left out skip."""
    cast = {seat: aim("vote", target) for seat, target in (targets or {}).items()}
    return after(position, dict.fromkeys(position.asks, SKIP) | cast)


def is_vote(position):
    return any("skip" in ask.actions for ask in position.asks.values())


def rounds(position, count, moves=None):
    """The same round again and again. Any vote before one of them is skipped."""
    for _ in range(count):
        position = play(vote(position) if is_vote(position) else position, moves)
    return position


def before_round(number, moves=None):
    position = rounds(first_round(), number - 1, moves)
    return vote(position) if is_vote(position) else position


def last(position, kind):
    return next(event for event in reversed(position.events) if event.kind == kind)
