"""A scripted player that follows the tactics found in a playbook.

Left uncoached it has a tell as the Mole: it is slow to accuse anyone.
"""

from functools import partial

from mole.bot.tactics import ROLE_SET, VOCABULARY
from referee.asks import Ask
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactics
from referee.chance import Chance
from referee.hidden_roles.bot.beliefs import with_beliefs
from referee.hidden_roles.bot.choices import TableBot
from referee.hidden_roles.bot.clues import clues_against
from referee.hidden_roles.bot.scene import Scene
from referee.hidden_roles.bot.talk import Words, speak
from referee.shapes import JsonObject
from referee.views import View, first, of_kind


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    role = first(view.events, "role")["role"]
    out = [event["target"] for event in of_kind(view.events, "disabled", "ejected")]
    others = [seat for seat in range(len(view.names)) if seat != view.seat and seat not in out]
    others = chance.shuffled(others, "hunch")
    scene = Scene(view, view.events, ROLE_SET, role, others)
    weigh = partial(clues_against, scene)
    bot = TableBot(scene, VOCABULARY, tactics, weigh, Speech(view, chance, voice))
    if "disable" in ask.actions:
        legal = [
            seat for seat in others if {"action": "disable", "target": seat} in ask.legal_moves()
        ]
        return bot.at_night("disable", "kill", legal, legal, "any of them will do")
    if "vote" in ask.actions:
        return with_beliefs(bot.vote(), bot, ask)
    stance = speak(bot, chance, Words("the Mole", "crew"), may_pose=False)
    return with_beliefs(bot.speech.move("speak", stance.think), bot, ask)
