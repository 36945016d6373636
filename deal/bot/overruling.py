"""Which of two Deal tactics gives way, where they are neither opposites nor rival answers."""

from referee.bots.conditions import TIME, Condition
from referee.bots.offer_tactics import LOWBALL
from referee.bots.tactics import Extent, Tactic

LOW_OFFER = Condition("offer", 0, 3)
ACCEPTANCES = ("accept", "content")
REFUSALS = ("refuse", "floor", "reciprocate", "keep")
JUDGEMENTS = ("ahead", "yield")
FIGURES = ("opening", "ask", "soft_floor")
CONCESSIONS = ("pace", "halfway", "mirror")
LATER_DEMANDS = ("ask", "soft_floor", "hold", "raise", *CONCESSIONS)
IN_A_PROPOSAL = (
    *("opening", "keep", "give", "charge", "bluff", "honest", "question", "threaten"),
    *LATER_DEMANDS,
)
NAMED_ITEMS = {"books", "hats", "balls"}


def overrules(one: Tactic, other: Tactic, is_stronger: bool) -> Extent:
    if one.key == other.key and one.key in ("opening", "floor", "soft_floor"):
        return Extent.whole(is_stronger and one.number != other.number)
    if {one.key, other.key} == {"bluff", "honest"}:
        return Extent.whole(is_stronger)
    if one.key == "walk" and not one.when and other.key in (*IN_A_PROPOSAL, *JUDGEMENTS):
        return Extent.WHOLLY
    return _in_answer(one, other) or Extent.partial(
        _in_demand(one, other) or _in_items(one, other, is_stronger)
    )


def _in_answer(one: Tactic, other: Tactic) -> Extent:
    """Follow `ruling`, which comes before `judgement`."""
    if one.key in REFUSALS and other.key in ACCEPTANCES:
        if len(one.when) < len(other.when) or not _meet(one, other):
            return Extent.NOT
        return Extent.WHOLLY if one.key == "refuse" else Extent.PARTLY
    if one.key in ACCEPTANCES and other.key in REFUSALS:
        return Extent.partial(len(one.when) > len(other.when) and _meet(other, one))
    if one.key in (*REFUSALS, "walk") and other.key in JUDGEMENTS:
        return Extent.PARTLY
    if (one.key, other.key) == ("walk", "accept"):
        return Extent.whole(not other.when)
    if one.key in ACCEPTANCES and other.key == "walk":
        return Extent.partial(one.key == "content" or bool(one.when))
    if one.key == "accept" and not one.when and other.key in LATER_DEMANDS:
        return Extent.PARTLY
    if one.key in (*ACCEPTANCES, *JUDGEMENTS) and other.key == "charge":
        return Extent.PARTLY
    return Extent.partial(one.key in (*ACCEPTANCES, "yield") and other.key == "behind")


def _meet(refusal: Tactic, acceptance: Tactic) -> bool:
    """Return whether some offer is both refused and accepted."""
    if LOWBALL in refusal.when:
        return acceptance.number <= LOW_OFFER.high
    return refusal.key != "floor" or acceptance.number < refusal.number


def _in_demand(one: Tactic, other: Tactic) -> bool:
    if one.key in ("floor", "soft_floor") and other.key in ("opening", "ask"):
        return other.number < one.number
    if {one.key, other.key} == {"opening", "ask"} and one.number != other.number:
        ask = one if one.key == "ask" else other
        is_at_the_opening = all(each.low <= 2 for each in ask.when if each.fact == TIME)
        return is_at_the_opening and (ask is one) == bool(ask.when)
    return (one.key, other.key) == ("bluff", "secretive")


def _in_items(one: Tactic, other: Tactic, is_stronger: bool) -> bool:
    """Follow `share_for`, in which the floor comes first, then the items, then the demand."""
    match one.key, other.key:
        case "floor", "give":
            return other.target != "worthless"
        case ("keep", "give") | ("give", "keep"):
            return is_stronger and _may_be_one_type(one, other)
        case "give", "charge":
            return _may_be_one_type(one, other)
        case "bluff", "give":
            return other.target != "best"
        case "keep", "bluff":
            return one.target != "best"
        case "give", key:
            return one.target != "worthless" and key in (*FIGURES, "raise")
        case "keep", key:
            return one.target != "worthless" and key in CONCESSIONS
    return False


def _may_be_one_type(one: Tactic, other: Tactic) -> bool:
    both = {one.target, other.target}
    return len(both) == 1 or not (both <= NAMED_ITEMS or both == {"best", "worthless"})
