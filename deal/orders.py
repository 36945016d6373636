"""Whether a playbook says to accept, refuse or walk, for the bot and the review alike."""

from collections.abc import Iterator

from deal.facts import types_of
from deal.knowledge import Knowledge
from deal.pile import PILE_WORTH
from referee.habits import Habit
from referee.tactics import Tactics

ACCEPTING = ("accept", "content")


def ruling(known: Knowledge, tactics: Tactics) -> Habit | None:
    """The habit that settles the offer on the table. On equal conditions a refusal wins."""
    acceptance = next(_acceptances(known, tactics), None)
    refusal = next(_refusals(known, tactics), None)
    if acceptance and refusal and len(refusal.when) >= len(acceptance.when):
        acceptance = None
    walk = tactics.first("walk")
    if walk and not (acceptance and (acceptance.when or acceptance.key == "content")):
        return walk
    return acceptance or refusal


def _acceptances(known: Knowledge, tactics: Tactics) -> Iterator[Habit]:
    for habit in tactics if known.offers else ():
        least = max(habit.number, known.walk_away) if habit.key == "content" else 0
        if habit.key in ACCEPTING and known.worth(known.offers[-1]) >= least:
            yield habit


def _refusals(known: Knowledge, tactics: Tactics) -> Iterator[Habit]:
    for habit in tactics if known.offers else ():
        offer = known.offers[-1]
        match habit.key:
            case "refuse":
                yield habit
            case "floor" if habit is tactics.first("floor") and known.worth(offer) < habit.number:
                yield habit
            case "reciprocate" if not known.other_side_has_budged:
                yield from [habit] * (known.worth(offer) < PILE_WORTH)
            case "keep" if any(offer[i] < known.counts[i] for i in types_of(habit.target, known)):
                yield habit
