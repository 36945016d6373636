"""A scripted player for every role, which follows the tactics found in a playbook.

Left uncoached it has a tell as mafia, being slow to accuse, and as the detective it never
says how it knows.
"""

from functools import partial

from mafia.bot.clues import case_against
from mafia.bot.tactics import ROLE_SET, VOCABULARY
from mafia.knowledge import Knowledge
from mafia.rules import CITIZEN, MAFIA
from mafia.words import ROLE_NAMES
from referee.asks import Ask
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactics
from referee.chance import Chance
from referee.hidden_roles.bot.beliefs import with_beliefs
from referee.hidden_roles.bot.choices import TableBot
from referee.hidden_roles.bot.scene import Scene
from referee.hidden_roles.bot.talk import Words, speak
from referee.shapes import JsonObject
from referee.views import View, of_kind


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    known = Knowledge.of(view)
    is_mafia = known.role == MAFIA
    scene = Scene(
        view,
        view.events,
        ROLE_SET,
        known.role,
        chance.shuffled(known.others, "hunch"),
        partners=known.mafia if is_mafia else (),
        found=() if is_mafia else known.mafia,
        cleared=[e["target"] for e in of_kind(view.events, "investigate") if not e["is_mafia"]],
    )
    weigh = partial(case_against, scene, known)
    bot = TableBot(scene, VOCABULARY, tactics, weigh, Speech(view, chance, voice))
    if ask.secret:
        (action,) = ask.actions
        legal = chance.shuffled((move["target"] for move in ask.legal_moves()), "night")
        usual = scene.players("unchecked") if action == "investigate" else ()
        return bot.at_night(action, action, legal, usual, "I know nothing about them yet")
    if "vote" in ask.actions:
        return with_beliefs(bot.vote(), bot, ask)

    words = Words(MAFIA, ROLE_NAMES[CITIZEN if is_mafia else known.role])
    stance = speak(bot, chance, words, may_pose=set(scene.claimants).isdisjoint(known.mafia))
    name = "" if stance.seat is None else view.names[stance.seat]
    bluff = f"I am no detective, and {name} is town." if stance.kind == "announce" else ""
    plans = {"hedge": "Lie low, and listen.", "defend": f"Keep {name} in the game."}
    is_sure = bot.suspect and bot.suspect.reason != "hunch"
    move = bot.speech.move(
        "speak",
        stance.think,
        plan=plans.get(stance.kind, f"Keep pressing {name}."),
        emotions="cornered" if scene.facts["in_danger"] else "confident" if is_sure else "unsure",
        bluff=(bluff or "I am passing for town.") if is_mafia else "",
    )
    return with_beliefs(move, bot, ask)
