"""What a Deal tactic's conditions and items come to in one position."""

from itertools import pairwise, takewhile

from deal.bot.overruling import LOW_OFFER
from deal.knowledge import Knowledge
from deal.pile import ITEMS, TYPES, gives_more
from referee.bots.conditions import TIME, Facts


def facts_of(known: Knowledge) -> Facts:
    facts = {
        TIME: known.move_number,
        "walk_away": known.walk_away,
        "moves_first": known.move_number % 2,
        "conceded": known.other_side_has_budged,
        "first_offer": len(known.offers) == 1,
        "stalled": stalled_offers(known),
    }
    if known.offers:
        offered = known.worth(known.offers[-1])
        facts |= {"offer": offered, "beats_walking": offered > known.walk_away}
        facts["lowball"] = LOW_OFFER.holds(facts)
    return facts


def stalled_offers(known: Knowledge) -> int:
    """Count the other side's latest offers, back to the last that gave more of anything."""
    stalls = takewhile(lambda pair: not gives_more(*pair), pairwise(reversed(known.offers)))
    return bool(known.offers) + len(list(stalls))


def _their_interest(known: Knowledge) -> list[float]:
    """Return how much of each type the other side has asked to keep, over all its offers."""
    return [
        sum(count - offer[item] for offer in known.offers) / count
        for item, count in enumerate(known.counts)
    ]


def decoy(known: Knowledge) -> int | None:
    """Return the worthless type to bluff about: the scarcest, which could be worth the most."""
    return min(types_of("worthless", known), key=known.counts.__getitem__, default=None)


def types_of(target: str, known: Knowledge) -> list[int]:
    """Return the indexes of the item types that a tactic is aimed at."""
    types = range(len(ITEMS))
    if target == "worthless":
        return [item for item in types if not known.values[item]]
    if target == "best":
        return [max(types, key=lambda item: (known.values[item], known.counts[item]))]
    if target == "wanted":
        return [max(types, key=_their_interest(known).__getitem__)] if known.offers else []
    return [TYPES.index(target)]
