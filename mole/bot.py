"""A scripted player that follows the habits found in a playbook.

Left uncoached it has a tell as the Mole: it is slow to accuse anyone.
"""

from mole.rules import MOLE
from mole.tactics import VOCABULARY
from referee.accusations import Clues, accusations_heard, clues_against, defences_heard
from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject
from referee.speech import PLAIN, Speech, Voice
from referee.table_bot import TableBot
from referee.table_scene import Scene
from referee.table_tactics import AS_CITIZEN, CULPRIT
from referee.table_talk import Words, speak
from referee.views import View, first, of_kind


def play(view: View, ask: Ask, habits: Habits, chance: Chance, voice: Voice = PLAIN) -> JsonObject:
    role = CULPRIT if first(view.events, "role")["role"] == MOLE else AS_CITIZEN
    out = [event["target"] for event in of_kind(view.events, "disabled", "ejected")]
    others = [seat for seat in range(len(view.names)) if seat != view.seat and seat not in out]
    others = chance.shuffled(others, "hunch")
    heard = accusations_heard(view)

    def weigh(kinds: Habits) -> Clues:
        victims = [event["target"] for event in of_kind(view.events, "disabled")]
        return clues_against(others, view, heard, kinds, victims=victims, cleared=out)

    scene = Scene(view, view.events, role, others, heard, defences_heard(view))
    bot = TableBot(scene, VOCABULARY, habits, weigh, Speech(view, chance, voice))
    if "disable" in ask.actions:
        return bot.at_night("disable", "kill", others, others, "any of them will do")
    if "vote" in ask.actions:
        return bot.vote()
    stance = speak(bot, chance, Words("the Mole", "crew"), may_pose=False)
    return bot.speech.move("speak", stance.think)
