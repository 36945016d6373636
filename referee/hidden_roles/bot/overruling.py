"""Which of two tactics at a table gives way, where they are neither opposites nor rival answers."""

from referee.bots.conditions import lacking
from referee.bots.tactics import Extent, Tactic
from referee.bots.vocabulary import SAY

ONE_PLAYER_A_MOVE = ("vote", "kill", "protect", "investigate")
BARS = {
    "trust": ("vote", "follow", "suspect", "accuse"),
    "acquit": ("vote", "follow"),
    "abandon": ("defend", "stand_up"),
    "spare": ("kill",),
    "neglect": ("protect",),
    "overlook": ("investigate",),
}
"""For each order that puts a player out of bounds, the orders that it binds."""
CLAIMS = ("announce", "pose")
STANCES = (*CLAIMS, "quiet", "accuse", "defend", "stand_up")
"""A speech takes one of these."""
TALK = ("claim", "question", "deny", "explain", "expose", "fabricate", SAY)


def overrules(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    if other.key in BARS.get(one.key, ()) and (other.target or other.key != "accuse"):
        if one.aim == other.aim and other.key != "follow":
            return Extent.WHOLLY
        return Extent.partial(other.key == "follow" or one.may_share_target(other))
    if one.key == other.key and one.key in ONE_PLAYER_A_MOVE:
        return Extent.partial(
            is_stronger and bool(one.target and other.target) and one.aim != other.aim
        )
    return _in_the_vote(one, other, is_stronger) or _in_a_speech(one, other, is_stronger)


def _in_the_vote(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    """Follow `TableBot.vote`."""
    match one.key, other.key:
        case "skip", "vote" | "follow" | "suspect" if lacking("sure") in one.when:
            # Any of these is a clue to go on.
            return Extent.NOT
        case "skip" | "vote", "suspect":
            return Extent.partial(one.aim != other.aim)
        case ("skip", "vote" | "follow") | ("follow" | "contrarian", "skip"):
            return Extent.whole(is_stronger)
        case ("vote", "skip" | "contrarian") | ("contrarian", "vote"):
            return Extent.partial(is_stronger)
        case "follow", "follow":
            return Extent.partial(bool(one.target) and not other.target)
    return Extent.partial(one.key in ("vote", "contrarian") and other.key == "follow")


def _in_a_speech(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    """Follow `speak`, and Murder's pass."""
    if one.key == "pass":
        return Extent.whole(other.key in (*STANCES, *TALK) and other.key != "quiet")
    if one.key == "quiet" and other.key in ("expose", "fabricate"):
        return Extent.WHOLLY if other.key == "expose" else Extent.PARTLY
    if one.key not in STANCES or other.key not in STANCES:
        return Extent.NOT
    if len(one.when) == len(other.when) and (one.key in CLAIMS) != (other.key in CLAIMS):
        is_stronger = one.key in CLAIMS
    names_a_suspect = one.key in (*CLAIMS, "accuse") and (other.key, other.target) == ("accuse", "")
    if not is_stronger or names_a_suspect or (one.key, one.aim) == (other.key, other.aim):
        return Extent.NOT
    return Extent.WHOLLY if one.key == "quiet" else Extent.PARTLY
