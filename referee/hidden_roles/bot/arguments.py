"""How a bot argues: its answer to an accusation, and the contradictions that it points out."""

from referee.hidden_roles.bot.choices import TableBot
from referee.hidden_roles.bot.hearing import ACCUSE, VOTE, VOUCH, Citation
from referee.hidden_roles.bot.record import Contradiction
from referee.hidden_roles.bot.scene import Scene
from referee.shapes import Seat

# For a bot that is told to protest, when nobody has accused it.
PROTESTS = ("I am innocent, by the way.", "Before anyone asks: not me.", "I am on your side.")
EXPLANATIONS = (
    "If I were guilty, would I argue in the open?",
    "Why would I invite all this attention?",
    "My name came up because somebody's had to.",
    "If I were guilty, I would be agreeing with everyone.",
)
RECORDS = ("Check the record: {deed}.", "Remember that {deed}.", "You all saw that {deed}.")
# Only the first fits a player who has not spoken yet.
INVENTIONS = (
    "{name} says one thing and does another.",
    "{name} keeps changing their story.",
    "I caught {name} backtracking.",
)
_PAST = {ACCUSE: "accused", VOUCH: "vouched for", VOTE: "voted for"}


def is_challenged(scene: Scene) -> bool:
    """Return whether a bot has been accused today, since it last spoke."""
    today = scene.record.today
    since = max((remark.step for remark in today if remark.by == scene.seat), default=0)
    return any(scene.seat in remark.heard.accused for remark in today if remark.step >= since)


def answer(bot: TableBot) -> None:
    scene, speech = bot.scene, bot.speech
    denial, explanation = bot.tactics.first("deny"), bot.tactics.first("explain")
    speech.follow(denial)
    if not is_challenged(scene):
        if denial:
            speech.if_new(PROTESTS)
        return
    own = [remark.heard for remark in scene.record.today if remark.by == scene.seat]
    # A second denial in one day moves nobody.
    if denial or not any(each.denies for each in own):
        speech.line("deny")
    if explanation:
        speech.follow(explanation)
        cited = _best_record(bot)
        if cited and not any(cited in each.citations for each in own):
            speech.one_of(RECORDS, deed=f"{_who(bot, cited.by, 'I')} {_deed(bot, cited)}")
        else:
            speech.one_of(EXPLANATIONS)


def point_out(bot: TableBot) -> None:
    """Tell the table of one contradiction, if the playbook says to and nobody has yet."""
    if not (tactic := bot.tactics.first("expose")):
        return
    scene = bot.scene
    known = {seat for remark in scene.record.remarks for seat in remark.heard.charged}
    passed_over = {*known, *bot.spared}
    for seat in sorted(set(scene.others) - passed_over, key=bot.weights.__getitem__, reverse=True):
        found = next(scene.record.contradictions(seat), None)
        if found and seat not in bot.heard().vouched:
            bot.speech.follow(tactic)
            is_aside = bot.speech.text and seat not in bot.heard().accused
            line = "Also, {charge}" if is_aside else "{charge}"
            bot.speech.one_of([line], charge=_charge(bot, seat, found))
            return


def invent(bot: TableBot, seat: Seat) -> None:
    if (tactic := bot.tactics.first("fabricate")) and not bot.heard().charged:
        has_spoken = any(remark.by == seat for remark in bot.scene.record.remarks)
        if bot.speech.if_new(INVENTIONS if has_spoken else INVENTIONS[:1], name=bot.name(seat)):
            bot.speech.follow(tactic)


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
