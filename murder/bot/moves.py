"""A scripted player that follows the tactics found in a playbook.

Left uncoached it has faults: it passes, skips, investigates late and keeps what it finds to
itself, and as a murderer it is slow to accuse anyone.
"""

from functools import partial

from murder.bot.clues import case_against
from murder.bot.tactics import ROLE_SET, VOCABULARY
from murder.casting import CITIZEN, MURDERER
from murder.knowledge import Knowledge
from referee.asks import Ask
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactics
from referee.chance import Chance
from referee.hidden_roles.bot.beliefs import with_beliefs
from referee.hidden_roles.bot.choices import TableBot
from referee.hidden_roles.bot.scene import Scene
from referee.hidden_roles.bot.talk import Words, hedge, speak
from referee.shapes import JsonObject
from referee.views import View


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    known = Knowledge.of(view)
    scene = _scene(view, known, chance)
    weigh = partial(case_against, scene, known)
    bot = TableBot(scene, VOCABULARY, tactics, weigh, Speech(view, chance, voice))
    innocents = [seat for seat in scene.others if seat not in known.partners]
    if "murder" in ask.actions:
        return bot.at_night("murder", "kill", innocents, innocents, "it will not be traced to me")
    if "protect" in ask.actions:
        wards = sorted(innocents, key=lambda s: (s not in scene.cleared, bot.weights[s]))
        return bot.at_night("protect", "protect", [*wards, view.seat], wards, "I trust them most")
    if "vote" in ask.actions:
        return with_beliefs(bot.vote(), bot, ask)
    move = _investigation(bot, known) if "investigate" in ask.actions else None
    return with_beliefs(move or _turn(bot, known, chance), bot, ask)


def _scene(view: View, known: Knowledge, chance: Chance) -> Scene:
    findings = [known.finding] if known.finding else []
    return Scene(
        view,
        known.events,
        ROLE_SET,
        known.role,
        chance.shuffled(known.others, "hunch"),
        partners=known.partners,
        found=[finding["target"] for finding in findings if finding["is_murderer"]],
        cleared=[finding["target"] for finding in findings if not finding["is_murderer"]],
    )


def _investigation(bot: TableBot, known: Knowledge) -> JsonObject | None:
    """Return an investigation that looks like any speech, or None to wait.

    Left uncoached, the bot waits for the second cycle.
    """
    at_once = bot.tactics.first("investigate")
    if not (at_once or known.cycle > 1 or any(map(bot.players, bot.tactics.aimed("investigate")))):
        return None
    bot.speech.follow(at_once)
    hedge(bot)
    usual = [bot.suspect.seat] if bot.suspect else []
    return bot.at_night("investigate", "investigate", bot.scene.others, usual, "my best guess")


def _turn(bot: TableBot, known: Knowledge, chance: Chance) -> JsonObject:
    speech, is_murderer = bot.speech, known.role == MURDERER
    if order := bot.tactics.first("pass"):
        speech.follow(order)
        return speech.move("pass", "I have nothing to add.")
    words = Words("a murderer", f"a {CITIZEN if is_murderer else known.role}")
    stance = speak(bot, chance, words, may_pose=bool(known.turns_taken))
    if stance.seat is not None:
        action = "defend" if stance.kind == "defend" else "accuse"
        return speech.move(action, stance.think, target=stance.seat)
    if speech.is_uncoached and "never_pass" not in bot.tactics and chance.below(2, "pass"):
        return {"think": "I have nothing to add.", "action": "pass"}
    speech.follow(bot.tactics.first("never_pass"))
    return speech.move("speak", stance.think)
