"""What a Case tactic's conditions and shares come to in one position."""

from itertools import pairwise, takewhile
from math import ceil

from case.bot.overruling import LOW_OFFER
from case.knowledge import Knowledge
from referee.bots.conditions import TIME, Facts


def points_for(known: Knowledge, percent: float) -> int:
    """Return the fewest points that make a share. Where no deal beats walking, none does."""
    return known.walk_away + ceil(percent * max(known.best - known.walk_away, 0) / 100)


def facts_of(known: Knowledge) -> Facts:
    offered = [known.worth(offer) for offer in known.offers]
    stalls = takewhile(lambda pair: pair[0] <= pair[1], pairwise(reversed(offered)))
    gone, left = known.move_number - 1, known.move_limit - known.move_number + 1
    facts = {
        TIME: known.move_number,
        "moves_left": left,
        "last_turn": left <= 2,
        "early": 3 * gone < known.move_limit,
        "late": 3 * left <= known.move_limit or left <= 2,
        "moves_first": known.move_number % 2,
        "conceded": any(later > earlier for earlier, later in pairwise(offered)),
        "first_offer": len(offered) == 1,
        "stalled": bool(offered) + len(list(stalls)),
    }
    if offered:
        gain = offered[-1] - known.walk_away
        facts["offer"] = 100 * max(gain, 0) // max(known.best - known.walk_away, 1)
        facts |= {"beats_walking": gain > 0, "lowball": LOW_OFFER.holds(facts)}
    return facts
