"""Whether a playbook says to accept, refuse or walk, for the bot and the review alike."""

from collections.abc import Iterator

from deal.bot.belief import Belief
from deal.bot.facts import types_of
from deal.knowledge import Knowledge
from deal.pile import PILE_WORTH
from referee.bots.active_tactics import ActiveTactics
from referee.bots.offer_tactics import prevailing
from referee.bots.tactics import Tactic

ACCEPTING = ("accept", "content", "ahead", "yield")


def ruling(known: Knowledge, tactics: ActiveTactics) -> Tactic | None:
    """Return the tactic that settles the offer on the table."""
    acceptance = next(_acceptances(known, tactics), None)
    return prevailing(acceptance, next(_refusals(known, tactics), None), tactics.first("walk"))


def judgement(
    known: Knowledge, belief: Belief, tactics: ActiveTactics, *, is_threatened: bool
) -> Tactic | None:
    """Return the tactic that settles an offer by what the bot heard and believes.

    A review holds nobody to these, since another player may hear and believe otherwise.
    """
    if not known.offers:
        return None
    offer = known.offers[-1]
    gain = known.worth(offer) - known.walk_away
    if is_threatened and gain > 0 and "yield" in tactics:
        return tactics.first("yield")
    if (ahead := tactics.first("ahead")) and gain >= 0 and belief.is_ahead(offer):
        return ahead
    return behind if (behind := tactics.first("behind")) and belief.is_behind(offer) else None


def _acceptances(known: Knowledge, tactics: ActiveTactics) -> Iterator[Tactic]:
    for tactic in tactics if known.offers else ():
        least = max(tactic.number, known.walk_away) if tactic.key == "content" else 0
        if tactic.key in ("accept", "content") and known.worth(known.offers[-1]) >= least:
            yield tactic


def _refusals(known: Knowledge, tactics: ActiveTactics) -> Iterator[Tactic]:
    for tactic in tactics if known.offers else ():
        offer = known.offers[-1]
        match tactic.key:
            case "refuse":
                yield tactic
            case "floor" if tactic is tactics.first("floor") and known.worth(offer) < tactic.number:
                yield tactic
            case "reciprocate" if not known.other_side_has_budged:
                yield from [tactic] * (known.worth(offer) < PILE_WORTH)
            case "keep" if any(offer[i] < known.counts[i] for i in types_of(tactic.target, known)):
                yield tactic
