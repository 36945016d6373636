"""Which of two Trust tactics gives way, where they are not opposites."""

from referee.bots.conditions import TIME
from referee.bots.tactics import Extent, Tactic
from trust.scoring import ATTACK, COOPERATE, DELAY, HOSTILE, INTENTS, ROUNDS

ANSWERED = ("betrayer", "attacker", "enemy", "friend", "voted_for_me", "liar")
"""The targets who did something for the bot to answer."""
PLANS = {**{intent: intent for intent in INTENTS}, "grudge": ATTACK}
REACTIONS = {
    "random": "",
    "guard": DELAY,
    "forgive": COOPERATE,
    "retreat": DELAY,
    "punish": ATTACK,
    "mirror": "",
}
"""In the order in which the bot tries them, each with its intent, if that is fixed."""
INTENT_OF = PLANS | REACTIONS
PICKS_ITS_TARGET = ("grudge", "punish", "mirror")


def precedence(tactic: Tactic) -> tuple[int, bool, int]:
    """Rank intents: more conditions first, then an answer to what was done, then fewer rounds."""
    spans = [min(each.high, ROUNDS) - each.low for each in tactic.when if each.fact == TIME]
    is_answer = tactic.target in ANSWERED or tactic.key == "grudge"
    return -len(tactic.when), not is_answer, min(spans, default=ROUNDS)


def is_plan(tactic: Tactic) -> bool:
    """Cooperating is the default, so a bare "cooperate" does not stop the bot answering back."""
    return tactic.key in PLANS and bool(tactic.key != COOPERATE or tactic.when or tactic.target)


def overrules(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    if one.key in INTENT_OF and other.key in INTENT_OF:
        return _in_the_plan(one, other, is_stronger)
    if one.key in ("vote", "skip") and other.key == "random":
        return Extent.PARTLY
    if other.key in INTENT_OF and not one.target:
        return _by_a_ban(one, other)
    if one.key in INTENT_OF and other.key.startswith("never_") and not other.target:
        is_banned = other.key.removeprefix("never_") == INTENT_OF[one.key]
        return Extent.partial(is_banned and len(one.when) > len(other.when))
    return _in_the_target(one, other, is_stronger)


def _in_the_plan(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    """Follow `Bot.plan`."""
    if is_plan(one) and is_plan(other):
        wins = (precedence(one), not is_stronger) < (precedence(other), is_stronger)
    elif one.key in REACTIONS and other.key in REACTIONS:
        wins = list(REACTIONS).index(one.key) < list(REACTIONS).index(other.key)
    elif is_plan(one):
        wins = other.key not in REACTIONS or len(other.when) <= len(one.when)
        # In the first round there is nothing to react to.
        if any(each.fact == TIME and each.high <= 1 for each in one.when):
            wins &= other.key in ("random", COOPERATE)
    else:
        wins = one.key in REACTIONS and (not is_plan(other) or len(one.when) > len(other.when))
    is_aimed = other.target or other.key in PICKS_ITS_TARGET
    is_met_anyway = INTENT_OF[one.key] == INTENT_OF[other.key] != "" and not is_aimed
    if not wins or is_met_anyway or (one.key, one.aim) == (other.key, other.aim):
        return Extent.NOT
    acts_every_round = not one.target and one.key in (*INTENTS, "random")
    also_votes = other.key in ("random", "punish")
    return Extent.WHOLLY if acts_every_round and not also_votes else Extent.PARTLY


def _by_a_ban(ban: Tactic, other: Tactic) -> Extent:
    """Follow `Bot.allowed`."""
    if ban.key == "peace":
        banned: tuple[str, ...] = HOSTILE
    else:
        banned = tuple(each for each in INTENTS if ban.key == f"never_{each}")
        banned *= len(other.when) <= len(ban.when)
    if INTENT_OF[other.key] in banned and other.key != "punish":
        return Extent.WHOLLY
    return Extent.partial(bool(banned) and INTENT_OF[other.key] in (*banned, ""))


def _in_the_target(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    """Follow `Bot._target` and `Bot.vote`."""
    picks = other.key in PICKS_ITS_TARGET or (other.key in (*INTENTS, "aim") and other.target)
    match one.key, other.key:
        case "skip", "vote":
            return Extent.whole(is_stronger)
        case ("vote", "skip" | "vote") | ("aim", "aim"):
            return Extent.partial(is_stronger and one.aim != other.aim)
        case "acquit", "vote":
            return Extent.partial(one.may_share_target(other))
        case key, _ if picks and key in ("avoid", f"never_{INTENT_OF.get(other.key)}"):
            return Extent.partial(one.may_share_target(other))
        case key, "aim" if key in INTENT_OF:
            chooses = bool(one.target) or key in (*PICKS_ITS_TARGET, "random")
            return Extent.partial(chooses and one.aim != other.aim)
    return Extent.NOT
