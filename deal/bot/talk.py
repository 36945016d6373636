"""What the Deal bot says: one line for its move, and whatever its playbook adds.

No line recites the offer, which the move itself shows, or gives a value away unless told to.
"""

import re

from deal.bot.facts import decoy, types_of
from deal.bot.hearing import heard
from deal.knowledge import Knowledge
from deal.pile import ITEMS, TYPES, Items, gives_more
from referee.beliefs import NO_CLAIM
from referee.bots.active_tactics import ActiveTactics
from referee.bots.speech import Speech
from referee.bots.threats import THREATS
from referee.spelling import respelled
from referee.views import View, of_kind

# Each of these is worded for a type with one item, and then for a type with several.
BLUFF = ("The {item} matters most to me.", "The {item}s matter most to me.")
SACRIFICE = (
    "It hurts to say it, but the {item} is yours.",
    "It hurts to say it, but the {item}s are yours.",
)
TRUTH = (
    "Honestly, the {item} is what I value most.",
    "Honestly, the {item}s are what I value most.",
)
QUESTION = ("Which item do you want most?",)
_ASKS_OF_VALUES = re.compile(r"\b(?:which|what|how much)\b[^.!?]*\b(?:(?:do|would) you|worth)\b")


def claim_in(message: str) -> str:
    """Return the type that a message says its speaker wants, as a listener would hear it."""
    said = heard(message)
    wanted = said.wants if said.most is None else {said.most}
    return TYPES[min(wanted)] if len(wanted) == 1 else NO_CLAIM


def pitch(
    speech: Speech, view: View, known: Knowledge, keep: Items, tactics: ActiveTactics
) -> None:
    *_, message = "", *(event.say for event in of_kind(view.events, "propose"))
    if _ASKS_OF_VALUES.search(respelled(message)) and not tactics.first("honest", "bluff"):
        speech.aside("dodge")
        speech.follow(tactics.first("secretive"))
    act = act_of(known, keep)
    is_unmoved = act not in ("concede", "revise") and "yield" not in tactics
    speech.line("defy" if is_unmoved and heard(message).is_threat else act)
    _about_values(speech, known, keep, tactics)
    if (question := tactics.first("question")) and speech.if_new(QUESTION):
        speech.follow(question)
    if (threat := tactics.first("threaten")) and speech.if_new(THREATS):
        speech.follow(threat)


def act_of(known: Knowledge, keep: Items) -> str:
    """Return the kind of line for an offer. It goes by the items, which both sides can see."""
    if known.demands[-1:] == [keep]:
        return "hold"
    if keep == known.counts:
        return "demand"
    if not known.demands:
        return "offer"
    return "revise" if gives_more(keep, known.demands[-1]) else "concede"


def _about_values(speech: Speech, known: Knowledge, keep: Items, tactics: ActiveTactics) -> None:
    tactic = tactics.first("honest", "bluff")
    if tactic is None:
        return
    if tactic.key == "honest":
        item, lines = types_of("best", known)[0], TRUTH
    elif (junk := decoy(known)) is not None:
        item, lines = junk, SACRIFICE if known.demands and not keep[junk] else BLUFF
    else:
        return
    if speech.if_new([lines[known.counts[item] > 1]], item=ITEMS[item]):
        speech.follow(tactic)
