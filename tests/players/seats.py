"""Positions, turns and scripts that the engines' tests share."""

import json
from itertools import chain, repeat

from players.engines import EngineSettings
from players.retry_policy import RetryPolicy
from players.table import Table
from players.turn import Texts
from referee.catalog import load_game
from referee.moves import Move
from referee.position import Position
from tests.support.stand_in import completion

DEAL, MOLE = load_game("deal"), load_game("mole")
NAMES = ("Ash", "Birch", "Cedar", "Dune", "Elm", "Fern")
DEAL_SETUP = {
    "counts": [1, 2, 3],
    "values": [[4, 0, 2], [0, 2, 2]],
    "walk_away": [1, 3],
    "first": 0,
}
KEY = "not-a-real-key"
QUICK_RETRIES = RetryPolicy(deadline=20, first_wait=0.001, longest_wait=0.002)


def settings_for(kind, url, **changes):
    chosen = {
        "gemini": {"gemini_api_key": KEY, "gemini_base_url": url},
        "local": {"local_url": url, "local_model": "tiny"},
    }
    return EngineSettings(**{"retry_policy": QUICK_RETRIES, **chosen[kind], **changes})


def table(game, texts=None, names=NAMES):
    seats = 2 if game is DEAL else 6
    return Table(game, names[:seats], [(texts or {}).get(seat, Texts()) for seat in range(seats)])


def deal_after(*moves, **setup):
    position = Position.opening(DEAL.rules, 1, DEAL_SETUP | setup)
    for move in moves:
        position = position.after(dict.fromkeys(position.asks, move))
    return position


def propose(*keep, say=""):
    return Move("propose", {"keep": list(keep)}, say)


def mole_morning(mole=0, night=None):
    """Seat 5 was disabled, unless `night` is another answer."""
    roles = ["mole" if seat == mole else "crew" for seat in range(6)]
    opening = Position.opening(MOLE.rules, 1, {"roles": roles})
    return opening.after({mole: night or Move("disable", {"target": 5})})


def at_the_vote(position):
    while len(position.asks) == 1:
        position = position.after(dict.fromkeys(position.asks, Move("speak", say="Hello.")))
    return position


def turn_at(game, position, texts=None, names=NAMES):
    """The turn of the first seat that is asked."""
    seat = min(position.asks)
    return table(game, {seat: texts or Texts()}, names).turns(position)[seat]


def opening_turn(texts=None):
    return turn_at(DEAL, deal_after(), texts)


def play_out(engine, at, seed=1):
    """Every step's decisions, and the final position."""
    steps = list(at.play(engine, Position.opening(at.game.rules, seed)))
    return [decisions for decisions, _ in steps], steps[-1][1]


def says(text, **options):
    text = text if text is None or isinstance(text, str) else json.dumps(text)
    return lambda request: completion(request, text, **options)


def in_turn(*responders):
    """Uses each responder once, and the last for ever."""
    script = chain(responders, repeat(responders[-1]))
    return lambda request: next(script)(request)
