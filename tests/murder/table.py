"""A Murder match, played a phase at a time. A cast is spelled in initials: "MDCC"."""

from murder import GAME
from murder.casting import ROLES
from referee.position import Position
from referee.views import of_kind
from tests.referee.playing import after

SEED = 7
SPEAK = {"action": "speak", "say": "Not me."}
PASS, SKIP = {"action": "pass"}, {"action": "skip"}


def at(action, target, **words):
    return {"action": action, "target": target, **words}


def setup(*casts):
    by_initial = {role[0].upper(): role for role in ROLES}
    roles = [[by_initial[initial] for initial in cast] for cast in casts]
    return {"seats": len(casts[0]), "rounds": len(casts), "roles": roles}


def opening(*casts, seed=SEED):
    return Position.opening(GAME.rules, seed, setup(*casts))


def discuss(position, turns=None, until=None):
    """`turns` lists a seat's first moves, and the rest are speeches. It stops at `until`'s turn."""
    left = {seat: iter(moves) for seat, moves in (turns or {}).items()}
    while any(ask.talk for ask in position.asks.values()) and until not in position.asks:
        (seat,) = position.asks
        position = after(position, {seat: next(left.get(seat, iter(())), SPEAK)})
    return position


def vote(position, choices=None):
    """Seats that are left out skip."""
    votes = {seat: at("vote", target) for seat, target in (choices or {}).items()}
    return after(position, dict.fromkeys(position.asks, SKIP) | votes)


def eject(position, target):
    return vote(position, {seat: target for seat in position.asks if seat != target})


def night(position, targets=None):
    """Seats that are left out time out."""
    moves = {seat: at(*position.asks[seat].actions, to) for seat, to in (targets or {}).items()}
    return after(position, moves)


def cycle(position, turns=None, votes=None, targets=None):
    return night(vote(discuss(position, turns), votes), targets)


def last(position, kind):
    return list(of_kind(position.events, kind))[-1]
