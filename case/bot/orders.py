"""Whether a playbook says to accept, refuse or walk, for the bot and the review alike."""

from case.bot.facts import points_for
from case.knowledge import Knowledge
from referee.bots.active_tactics import ActiveTactics
from referee.bots.offer_tactics import prevailing
from referee.bots.tactics import Tactic

ACCEPTING = ("accept", "content", "yield")


def ruling(known: Knowledge, tactics: ActiveTactics) -> Tactic | None:
    """Return the tactic that settles the offer on the table, or that ends the talks."""
    if not known.offers:
        return tactics.first("walk")
    offered = known.worth(known.offers[-1])

    def is_met(tactic: Tactic) -> bool:
        return offered >= points_for(known, tactic.number)

    acceptances = (t for t in tactics if t.key == "accept" or (t.key == "content" and is_met(t)))
    limits = tactics.first("floor"), tactics.first("no_loss")
    refusals = (t for t in tactics if t.key == "refuse" or (t in limits and not is_met(t)))
    return prevailing(next(acceptances, None), next(refusals, None), tactics.first("walk"))
