"""What tactics mean in any game whose two sides take turns to make offers."""

import re
from collections.abc import Callable
from dataclasses import replace

from referee.bots.conditions import TIME, UNLIMITED, Condition, combined, lacking
from referee.bots.tactics import Tactic

LOWBALL = Condition("lowball")
# The two sides alternate, so "the first move" is one of two.
OWN_FIRST_MOVE = Condition(TIME, 0, 2)
# "The first three turns" and "my third move" are its own. "Move 3" and "turn 3" are the match's.
OWN_TURNS = re.compile(
    r"(?i)\b(?:my|your|our)\b|\b(?:turn|round|offer|proposal)s?\b(?! (?:\d|one|two|three|four))"
)


def own_turns(first: float = 1, last: float = UNLIMITED) -> Condition:
    return Condition(TIME, 2 * int(first) - 1, 2 * int(last))


FORMULAS: dict[str, Callable[[float], Condition]] = {
    "time=": lambda n: OWN_FIRST_MOVE if n == 1 else Condition(TIME, int(n), int(n)),
    "stubborn": lambda n: Condition("stalled", max(2, int(n))),
    "own_time=": lambda n: own_turns(n, n),
    "own_time<": lambda n: own_turns(last=n - 1),
    "own_time<=": lambda n: own_turns(last=n),
    "own_time>": lambda n: own_turns(n + 1),
    "own_time>=": own_turns,
}


def restate(tactic: Tactic, low_offer: Condition) -> Tactic:
    """Restate a tactic in the bot's one form: "refuse under 6" becomes a floor of 6."""
    when = tactic.when
    # "Refuse a lowball" stays as it is: as a floor, it would replace the coach's higher one.
    if tactic.key != "refuse" and any(each.fact == LOWBALL.fact for each in when):
        offers = {LOWBALL: low_offer, lacking(LOWBALL.fact): low_offer.opposites()[0]}
        when = combined([offers.get(each, each) for each in when]) or when
        tactic = replace(tactic, when=when)
    offer = next((each for each in when if each.fact == "offer"), None)
    rest = tuple(each for each in when if each != offer)
    if offer and tactic.key == "refuse" and offer.low == 0:
        return replace(tactic, key="floor", number=offer.high + 1, when=rest)
    if offer and tactic.key == "accept" and offer.high in (UNLIMITED, offer.low):
        return replace(tactic, key="content", number=offer.low, when=rest)
    if tactic.key == "ask" and when == (OWN_FIRST_MOVE,):
        return replace(tactic, key="opening", when=())
    if tactic.key == "opening" and when == (OWN_FIRST_MOVE,):
        return replace(tactic, when=())
    return replace(tactic, key="hold") if (tactic.key, tactic.number) == ("pace", 0) else tactic


def prevailing(
    acceptance: Tactic | None, refusal: Tactic | None, walk: Tactic | None
) -> Tactic | None:
    """Return which of these answers to an offer holds. On equal conditions a refusal wins."""
    if acceptance and refusal and len(refusal.when) >= len(acceptance.when):
        acceptance = None
    if walk and not (acceptance and (acceptance.when or acceptance.key == "content")):
        return walk
    return acceptance or refusal
