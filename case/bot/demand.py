"""How much the Case bot asks for."""

from typing import NamedTuple

from case.bot.facts import points_for
from case.bot.packages import middle_of
from case.bot.tactics import DEMANDS
from case.knowledge import Knowledge
from referee.bots.active_tactics import ActiveTactics
from referee.bots.tactics import Tactic
from referee.chance import Chance

# Where the playbook is silent the bot is eager, and easy to improve on.
UNCOACHED_OPENING = 70
# The ground given by a time is that time's fraction of the talks, raised to this power.
PATIENCE = {"concede": 2.0, "": 1.0, "concede_fast": 0.5}
# Where the playbook gives no figure, luck moves the demand by up to this share either way.
WOBBLE = 4


class Demand(NamedTuple):
    points: int
    tactic: Tactic | None
    """The tactic that set the demand."""


def floor_of(known: Knowledge, tactics: ActiveTactics) -> int:
    floor = tactics.first("floor")
    return points_for(known, floor.number if floor else 0)


def demand_of(known: Knowledge, tactics: ActiveTactics, chance: Chance) -> Demand:
    limits = filter(None, (tactics.first("floor"), tactics.first("soft_floor")))
    demands = [
        _before_the_floor(known, tactics, chance),
        *(Demand(points_for(known, limit.number), limit) for limit in limits),
        Demand(known.walk_away, None),
    ]
    return max(demands, key=lambda demand: demand.points)


def _before_the_floor(known: Knowledge, tactics: ActiveTactics, chance: Chance) -> Demand:
    opening, rule = tactics.first("opening"), tactics.first(*DEMANDS)
    start = opening.number if opening else UNCOACHED_OPENING
    wobble = chance.below(2 * WOBBLE + 1, "wobble") - WOBBLE
    if rule and rule.key == "ask" and (known.demands or rule.when or not opening):
        return Demand(points_for(known, rule.number), rule)
    if not rule and (split := tactics.first("split")) and (known.demands or not opening):
        return Demand(known.worth(middle_of(known)), split)
    if not known.demands:
        return Demand(points_for(known, start if opening else start + wobble), opening)
    last, turn = known.worth(known.demands[-1]), len(known.demands)
    offered = [known.worth(offer) for offer in known.offers] or [last]
    match rule:
        case Tactic(key="hold"):
            points = last
        case Tactic(key="halfway"):
            points = (last + max(offered[-1], known.walk_away) + 1) // 2
        case Tactic(key="mirror"):
            points = last - (offered[-1] - offered[-2:][0])
        case Tactic(key="pace", when=()):
            # By a schedule, since options come whole and small steps would never add up to one.
            points = points_for(known, start - rule.number * turn)
        case Tactic(key="pace"):
            points = last - (points_for(known, rule.number) - known.walk_away)
        case _:
            # It would reach its floor one turn after its last proposal that can be accepted.
            turns = turn + (known.move_limit - known.move_number + 1) // 2
            given = (turn / turns) ** PATIENCE[rule.key if rule else ""]
            top = points_for(known, start + wobble)
            points = round(top - given * (top - floor_of(known, tactics)))
    return Demand(min(points, last), rule)
