"""Which of two Case tactics gives way, where they are neither opposites nor rival answers."""

from referee.bots.conditions import Condition
from referee.bots.offer_tactics import LOWBALL
from referee.bots.tactics import Extent, Tactic

LOW_OFFER = Condition("offer", 0, 9)
ACCEPTANCES = ("accept", "content")
REFUSALS = ("refuse", "floor", "no_loss")


def overrules(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    if one.key == other.key and one.key in ("opening", "floor", "soft_floor"):
        return Extent.whole(is_stronger and one.number != other.number)
    if {one.key, other.key} == {"bluff", "honest"}:
        return Extent.whole(is_stronger)
    if one.key in REFUSALS and other.key in ACCEPTANCES:
        is_beaten = len(one.when) >= len(other.when) and _meet(one, other)
        return Extent.whole(is_beaten) if one.key == "refuse" else Extent.partial(is_beaten)
    if one.key in ACCEPTANCES and other.key in REFUSALS:
        return Extent.partial(len(one.when) > len(other.when) and _meet(other, one))
    if one.key == "walk" and not one.when:
        may_come_first = other.key == "content" or (other.key == "accept" and bool(other.when))
        return Extent.whole(not may_come_first and other.key not in ("walk", "say"))
    if one.key in ACCEPTANCES and other.key == "walk":
        return Extent.partial(one.key == "content" or bool(one.when))
    if one.key in ("floor", "soft_floor") and other.key in ("opening", "ask"):
        return Extent.partial(other.number < one.number)
    return Extent.partial(
        (one.key in ("secretive", "bluff") and other.key == "joint")
        or (one.key, other.key) == ("bluff", "secretive")
        or (one.key in ("refuse", "floor", "walk") and other.key == "yield")
    )


def _meet(refusal: Tactic, acceptance: Tactic) -> bool:
    """Return whether some offer is both refused and accepted."""
    if refusal.key == "no_loss":
        return acceptance.key == "accept" and Condition("beats_walking") not in acceptance.when
    if LOWBALL in refusal.when:
        return acceptance.number <= LOW_OFFER.high
    return refusal.key != "floor" or acceptance.number < refusal.number
