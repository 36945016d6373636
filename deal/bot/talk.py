"""What the Deal bot says. Its reasons give no value away unless the playbook says to."""

from deal.bot.facts import decoy, stalled_offers, types_of
from deal.bot.hearing import heard
from deal.knowledge import Knowledge
from deal.pile import ITEMS, TYPES, Items, in_words, rest
from deal.rules import MOVE_LIMIT
from referee.beliefs import NO_CLAIM
from referee.bots.active_tactics import ActiveTactics
from referee.bots.speech import Speech
from referee.views import View, of_kind

# Each of these is worded for a type with one item, and then for a type with several.
BLUFF = (
    "The {item} matters most to me. It will cost you.",
    "The {item}s matter most to me. They will cost you.",
)
SACRIFICE = (
    "It hurts to say it, but the {item} is yours.",
    "It hurts to say it, but the {item}s are yours.",
)
TRUTH = (
    "Honestly, the {item} is what I value most.",
    "Honestly, the {item}s are what I value most.",
)
QUESTION = ("Which item do you want most?",)
THREATS = (
    "Refuse this and I may walk.",
    "I am close to walking away.",
    "Much more of this and I walk.",
    "Treat this as my final offer.",
)
REASONS = {
    "moved": ("You moved, so I can too.", "One step deserves another.", "I am meeting you on it."),
    "stuck": ("You have not moved, so why should I?", "I need to see you give first."),
    "late": ("We are running out of moves.", "Time is short."),
    "short": (
        "Yours leaves me too little.",
        "I need more than you offered.",
        "Your split does not work for me.",
        "We are still too far apart.",
    ),
    "enough": ("That gives me what I need.",),
    "cowed": ("There is no need for anyone to leave.",),
    "opening": ("It leaves us room to talk.",),
}


def answer(speech: Speech, view: View, known: Knowledge, tactics: ActiveTactics) -> None:
    """Reply to the other side's latest message or, failing that, to its latest offer."""
    *_, message = "", *(event.say for event in of_kind(view.events, "propose"))
    if "?" in message:
        if not tactics.first("honest", "bluff"):
            speech.aside("dodge")
            speech.follow(tactics.first("secretive"))
    elif heard(message).is_threat and "yield" not in tactics:
        speech.aside("defy")
    elif len(known.offers) > 1:
        speech.aside("thank" if stalled_offers(known) == 1 else "complain")


def claim_in(message: str) -> str:
    """Return the type that a message says its speaker wants, as a listener would hear it."""
    said = heard(message)
    wanted = said.wants if said.most is None else {said.most}
    return TYPES[min(wanted)] if len(wanted) == 1 else NO_CLAIM


def pitch(speech: Speech, known: Knowledge, keep: Items, tactics: ActiveTactics) -> None:
    is_same = known.demands[-1:] == [keep]
    act = "hold" if is_same else "concede" if known.demands else "offer"
    if known.demands and known.worth(keep) > known.worth(known.demands[-1]):
        act = "offer"
    speech.line(act, share=in_words(rest(known.counts, keep)))
    if not _about_values(speech, known, keep, tactics):
        speech.if_new(REASONS[_reason(known, act)])
    if (question := tactics.first("question")) and speech.if_new(QUESTION):
        speech.follow(question)
    if (threat := tactics.first("threaten")) and speech.if_new(THREATS):
        speech.follow(threat)


def _about_values(speech: Speech, known: Knowledge, keep: Items, tactics: ActiveTactics) -> bool:
    tactic = tactics.first("honest", "bluff")
    if tactic is None:
        return False
    if tactic.key == "honest":
        item, lines = types_of("best", known)[0], TRUTH
    elif (junk := decoy(known)) is not None:
        item, lines = junk, SACRIFICE if known.demands and not keep[junk] else BLUFF
    else:
        return False
    is_said = speech.if_new([lines[known.counts[item] > 1]], item=ITEMS[item])
    speech.follow(tactic if is_said else None)
    return is_said


def _reason(known: Knowledge, act: str) -> str:
    if not known.offers:
        return "opening"
    if act == "concede" and len(known.offers) > 1 and stalled_offers(known) == 1:
        return "moved"
    if act == "hold" and stalled_offers(known) > 1:
        return "stuck"
    return "late" if act == "concede" and known.move_number > MOVE_LIMIT - 3 else "short"
