"""One Deal position with easy sums, and moves to play in it."""

from deal import GAME
from referee.position import Position
from tests.referee.playing import after

SETUP = {"counts": [1, 2, 3], "values": [[4, 0, 2], [0, 2, 2]], "walk_away": [1, 3], "first": 0}
ACCEPT = {"action": "accept"}
WALK = {"action": "walk"}
TIMEOUT = None


def propose(*keep, **words):
    return {"action": "propose", "keep": list(keep), **words}


def talks(*moves, **setup):
    position = Position.opening(GAME.rules, 7, SETUP | setup)
    for move in moves:
        (seat,) = position.asks
        position = after(position, {seat: move})
    return position
