"""The practice bot of a game that has none of its own."""

from referee.asks import Ask
from referee.bots.speech import PLAIN, Voice
from referee.bots.tactics import Tactics
from referee.chance import Chance
from referee.shapes import JsonObject
from referee.views import View


def play_at_random(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    """Pick a legal move, and say nothing."""
    # The action comes first, or one with many arguments would crowd out the others.
    action = chance.pick(list(ask.actions), "action")
    moves = [move for move in ask.legal_moves() if move["action"] == action]
    return {"think": "I picked a legal move at random.", **chance.pick(moves, "argument")}
