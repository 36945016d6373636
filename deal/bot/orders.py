"""Whether a playbook says to accept, refuse or walk, for the bot and the review alike."""

from collections.abc import Iterator

from deal.bot.facts import types_of
from deal.knowledge import Knowledge
from deal.pile import PILE_WORTH
from referee.bots.active_tactics import ActiveTactics
from referee.bots.tactics import Tactic

ACCEPTING = ("accept", "content")


def ruling(known: Knowledge, tactics: ActiveTactics) -> Tactic | None:
    """Return the tactic that settles the offer on the table. On equal conditions a refusal wins."""
    acceptance = next(_acceptances(known, tactics), None)
    refusal = next(_refusals(known, tactics), None)
    if acceptance and refusal and len(refusal.when) >= len(acceptance.when):
        acceptance = None
    walk = tactics.first("walk")
    if walk and not (acceptance and (acceptance.when or acceptance.key == "content")):
        return walk
    return acceptance or refusal


def _acceptances(known: Knowledge, tactics: ActiveTactics) -> Iterator[Tactic]:
    for tactic in tactics if known.offers else ():
        least = max(tactic.number, known.walk_away) if tactic.key == "content" else 0
        if tactic.key in ACCEPTING and known.worth(known.offers[-1]) >= least:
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
