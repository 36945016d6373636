"""How much the Deal bot asks for, and which items make that up."""

from collections.abc import Mapping
from typing import NamedTuple

from deal.bot.belief import Belief
from deal.bot.facts import decoy, types_of
from deal.bot.tactics import DEMANDS
from deal.knowledge import Knowledge
from deal.pile import PILE_WORTH, Items, worths
from referee.bots.active_tactics import ActiveTactics
from referee.bots.tactics import Tactic

# What the bot does where the playbook is silent: it is eager, and easy to improve on.
UNCOACHED_OPENING, UNCOACHED_PACE = 8, 2
SURCHARGE = 2


class Demand(NamedTuple):
    points: int
    tactic: Tactic | None
    """The tactic that set the demand."""

    @property
    def is_firm(self) -> bool:
        return self.tactic is not None and self.tactic.key == "hold"


def floor_of(known: Knowledge, tactics: ActiveTactics) -> int:
    floor = tactics.first("floor")
    return max(floor.number if floor else 0, known.walk_away)


def aim_of(known: Knowledge, tactics: ActiveTactics) -> Demand:
    aim, least = _before_the_floor(known, tactics), floor_of(known, tactics)
    if (soft := tactics.first("soft_floor")) and aim.points < soft.number:
        aim = Demand(soft.number, soft)
    if aim.points >= least:
        return aim
    return Demand(least, tactics.first("floor") if least > known.walk_away else None)


def _before_the_floor(known: Knowledge, tactics: ActiveTactics) -> Demand:
    opening = tactics.first("opening")
    rule = tactics.first(*DEMANDS)
    start = min(opening.number if opening else UNCOACHED_OPENING, PILE_WORTH)
    offered = [known.worth(offer) for offer in known.offers]
    if rule and rule.key == "ask" and (known.demands or rule.when or not opening):
        return Demand(rule.number, rule)
    if not known.demands:
        return Demand(start, opening)
    last = known.worth(known.demands[-1])
    if rule is None:
        return Demand(start - UNCOACHED_PACE * len(known.demands), None)
    match rule.key:
        case "pace" if rule.when:
            return Demand(last - rule.number, rule)
        case "pace":
            # By a schedule, since items come whole and small steps would never add up to one.
            return Demand(start - rule.number * len(known.demands), rule)
        case "halfway":
            return Demand((last + offered[-1] + 1) // 2, rule)
        case "mirror":
            return Demand(last - max(offered[-1] - offered[-2:][0], 0), rule)
        case "raise":
            return Demand(last + 1, rule)
    return Demand(last, rule)


def surcharge(known: Knowledge, tactics: ActiveTactics, share: Items) -> int:
    """Return what the bot adds to its price for a share that lacks an item that it charges for."""
    charged = (i for tactic in tactics.aimed("charge") for i in types_of(tactic.target, known))
    return SURCHARGE * any(share[item] < known.counts[item] for item in charged)


def most_it_asks(known: Knowledge, tactics: ActiveTactics) -> int:
    """Return the worth of the best share that the give tactics leave it."""
    return max(_allowed(known, tactics)[0].values())


def share_for(
    known: Knowledge, belief: Belief, demand: Demand, tactics: ActiveTactics
) -> tuple[Items, list[Tactic | None]]:
    """Return the share that meets the demand and seems to leave them most, and its tactics."""
    options, shaping = _allowed(known, tactics)
    points = min(demand.points, known.worth(known.counts))
    aim = min(points, max(options.values()))
    enough = [keep for keep, worth in options.items() if worth >= aim]
    if charges := [each for each in tactics.aimed("charge") if types_of(each.target, known)]:
        enough = [keep for keep in enough if options[keep] >= aim + surcharge(known, tactics, keep)]
    if not enough:
        enough, charges = [max(options, key=options.__getitem__)], []
    if tactics.first("ask") or (not known.demands and tactics.first("opening")):
        # A coach who names a figure expects to see it, where the items allow.
        enough = [keep for keep in enough if options[keep] == aim] or enough

    def cost_to_them(keep: Items) -> tuple[float, int, int]:
        return -round(belief.left_to_them(keep), 6), sum(keep), -options[keep]

    last = known.worth(known.demands[-1] if known.demands else known.counts)
    keep = min([each for each in enough if options[each] <= last] or enough, key=cost_to_them)
    is_met = min(options.values()) <= points <= max(options.values())
    return keep, [demand.tactic if is_met else None, *shaping, *charges]


def _allowed(known: Knowledge, tactics: ActiveTactics) -> tuple[Mapping[Items, int], list[Tactic]]:
    """Return the worth of each share that obeys the keep and give tactics, and those applied.

    A tactic is dropped if it would take the bot under its floor.
    """
    options, shaping = worths(known.counts, known.values), []
    least = min(floor_of(known, tactics), known.worth(known.counts))
    wishes = [
        (t, types_of(t.target, known), t.key == "keep") for t in tactics.aimed("keep", "give")
    ]
    bluff = tactics.first("bluff", "honest")
    if bluff and bluff.key == "bluff" and (item := decoy(known)) is not None:
        # A bluff must ask for the item once, even if the playbook gives worthless items away.
        wishes.insert(len(wishes) if known.demands else 0, (bluff, [item], not known.demands))
    for tactic, types, is_kept in wishes:
        fitting = options
        for item in types:
            due = known.counts[item] * is_kept
            fitting = {keep: worth for keep, worth in fitting.items() if keep[item] == due}
        if types and fitting and max(fitting.values()) >= least:
            options = fitting
            shaping.append(tactic)
    return options, shaping
