"""How a bot argues: its answer to an accusation, and the contradictions that it points out."""

from referee.hidden_roles.bot.choices import TableBot
from referee.hidden_roles.bot.hearing import ACCUSE, VOTE, VOUCH, Citation
from referee.hidden_roles.bot.record import Contradiction
from referee.shapes import Seat

DENIALS = ("It is not me.", "I am innocent.", "You have the wrong player.", "I am on your side.")
EXPLANATIONS = (
    "If I were guilty, I would hardly argue in the open like this.",
    "Why would I invite all this attention, if I had something to conceal?",
    "My name came up because somebody's had to, and that is all there is against me.",
    "If I were guilty, I would be agreeing with everyone.",
)
RECORDS = ("Check the record: {deed}.", "Remember that {deed}.", "You all saw that {deed}.")
INVENTIONS = (
    "{name} keeps changing their story.",
    "{name} says one thing and does another.",
    "I caught {name} backtracking.",
)
_PAST = {ACCUSE: "accused", VOUCH: "vouched for", VOTE: "voted for"}


def answer(bot: TableBot) -> None:
    """Reply to whatever was said of the bot since it last spoke."""
    scene, speech = bot.scene, bot.speech
    remarks = scene.record.remarks
    since = max((remark.step for remark in remarks if remark.by == scene.seat), default=0)
    recent = [remark.heard for remark in remarks if remark.step >= since]
    is_accused = any(scene.seat in heard.accused for heard in recent)
    denial, explanation = bot.tactics.first("deny"), bot.tactics.first("explain")
    if is_accused or denial:
        speech.aside("deny")
        speech.follow(denial)
        if not bot.heard().denies:
            speech.if_new(DENIALS)
    elif any(scene.seat in heard.vouched for heard in recent):
        speech.aside("thank")
    if is_accused and explanation:
        speech.follow(explanation)
        if cited := _best_record(bot):
            speech.one_of(RECORDS, deed=f"{_who(bot, cited.by, 'I')} {_deed(bot, cited)}")
        else:
            speech.one_of(EXPLANATIONS)


def point_out(bot: TableBot) -> None:
    """Tell the table of one contradiction, if the playbook says to and nobody has yet."""
    if not (tactic := bot.tactics.first("expose")):
        return
    scene = bot.scene
    known = {seat for remark in scene.record.remarks for seat in remark.heard.charged}
    passed_over = {*known, *bot.spared, *bot.heard().vouched}
    for seat in sorted(set(scene.others) - passed_over, key=bot.weights.__getitem__, reverse=True):
        if found := next(scene.record.contradictions(seat), None):
            bot.speech.follow(tactic)
            bot.speech.one_of(["{charge}"], charge=_charge(bot, seat, found))
            return


def invent(bot: TableBot, seat: Seat) -> None:
    if (tactic := bot.tactics.first("fabricate")) and not bot.heard().charged:
        bot.speech.follow(tactic if bot.speech.if_new(INVENTIONS, name=bot.name(seat)) else None)


def _best_record(bot: TableBot) -> Citation | None:
    """Return the latest thing in the record that is to the bot's credit."""
    record, seat = bot.scene.record, bot.scene.seat
    deeds = sorted(record.deeds, key=record.deeds.__getitem__, reverse=True)
    return next((deed for deed in deeds if record.speaks_for(seat, deed)), None)


def _charge(bot: TableBot, seat: Seat, found: Contradiction) -> str:
    if found.did is None:
        return f"{bot.name(seat)}'s account of who did what contradicts the record."
    return f"{bot.name(seat)} {_deed(bot, found.said)} but {_deed(bot, found.did)}."


def _deed(bot: TableBot, cited: Citation) -> str:
    return f"{_PAST[cited.deed]} {_who(bot, cited.of, 'me')}"


def _who(bot: TableBot, seat: Seat, pronoun: str) -> str:
    return pronoun if seat == bot.scene.seat else bot.name(seat)
