"""What a coach can tell the Deal bot to do, and when."""

import re
from dataclasses import replace

from deal.bot.overruling import LOW_OFFER, LOWBALL, overrules
from deal.bot.picker import PICKER
from deal.pile import PILE_WORTH
from deal.rules import MOST_WALK_AWAY, MOVE_LIMIT
from referee.bots.conditions import TIME, UNLIMITED, Condition, combined, lacking
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import SAY, Flag, Order, Scale, TargetKind, Vocabulary

# The two sides alternate, so "the first move" and "the last move" are each one of two.
OWN_FIRST_MOVE, OWN_LAST_MOVE = Condition(TIME, 0, 2), Condition(TIME, MOVE_LIMIT - 1)
# "The first three turns" and "my third move" are its own. "Move 3" and "turn 3" are the match's.
OWN_TURNS = re.compile(
    r"(?i)\b(?:my|your|our)\b|\b(?:turn|round|offer|proposal)s?\b(?! (?:\d|one|two|three|four))"
)

ORDERS = {
    "opening": Order("opens by asking for a share worth {n} or more"),
    "ask": Order("asks for a share worth {n} or more", choice="demand"),
    "pace": Order("lowers its demand by {points} each turn", "hold", choice="demand"),
    "hold": Order("does not lower its demand", choice="demand"),
    "halfway": Order("asks for halfway between its last demand and their offer", choice="demand"),
    "mirror": Order("comes down by as much as their offer went up", choice="demand"),
    "raise": Order("raises its demand by 1 point", choice="demand"),
    "floor": Order("never accepts or proposes a share worth less than {n}"),
    "soft_floor": Order("asks for {n} or more to the end, but may accept less"),
    "content": Order("accepts any offer worth {n} or more"),
    "accept": Order("accepts their offer", "refuse"),
    "refuse": Order("does not accept their offer", "accept"),
    "ahead": Order("accepts an offer that it thinks scores more for it than for them"),
    "behind": Order("turns down an offer that it thinks scores more for them than for it"),
    "yield": Order("accepts any offer that beats its walk-away value and comes with a threat"),
    "reciprocate": Order("takes nothing under 10 until they give up an item"),
    "walk": Order("walks away", "never_walk"),
    "never_walk": Order("never walks away, and takes the last offer unless a rule forbids it"),
    "bluff": Order("pretends that its worthless items are precious", "no_bluff"),
    "no_bluff": Order("does not bluff", "bluff"),
    "honest": Order("says truthfully which item it values most", "secretive"),
    "secretive": Order("does not say what it really values", "honest"),
    "question": Order("asks which item they want most"),
    "threaten": Order("threatens to walk away"),
    "believe": Order("believes what they say about their values", "infer", choice="trust"),
    "verify": Order("believes what they say until an offer contradicts it", choice="trust"),
    "doubt": Order("believes the opposite of what they say about their values", choice="trust"),
    "infer": Order("judges their values by their offers, and ignores their words", choice="trust"),
    SAY: Order("says “{text}”"),
}
DEMANDS = tuple(key for key, order in ORDERS.items() if order.choice == "demand")
TRUSTS = tuple(key for key, order in ORDERS.items() if order.choice == "trust")
AIMED_ORDERS = {
    "keep": Order("keeps {target} in every offer and deal", "give"),
    "give": Order("offers them {target}", "keep"),
    "charge": Order("gives up {target} only for 2 more points"),
}
TARGETS = {
    "books": TargetKind("the books"),
    "hats": TargetKind("the hats"),
    "balls": TargetKind("the balls"),
    "worthless": TargetKind("the items worth nothing to it"),
    "best": TargetKind("its most valuable kind of item"),
    "wanted": TargetKind("the kind of item that they keep asking for"),
}
FLAGS = {
    "conceded": Flag("they have conceded something", "they have not conceded anything"),
    "first_offer": Flag("this is their first offer", "this is not their first offer"),
    "beats_walking": Flag(
        "their offer beats its walk-away value", "their offer does not beat its walk-away value"
    ),
    "lowball": Flag("their offer is worth 3 or less", "their offer is worth 4 or more"),
    "moves_first": Flag("it moves first", "they move first"),
}
SCALES = {
    TIME: Scale("on move", 1, MOVE_LIMIT),
    "offer": Scale("their offer is worth {}", 0, PILE_WORTH),
    "walk_away": Scale("its walk-away value is {}", 0, MOST_WALK_AWAY),
    "stalled": Scale("{} of their offers in a row gave no ground", 0, MOVE_LIMIT // 2),
}


def restate(tactic: Tactic) -> Tactic:
    """Restate a tactic in the bot's one form: "refuse under 6" becomes a floor of 6."""
    when = tactic.when
    # "Refuse a lowball" stays as it is: as a floor, it would replace the coach's higher one.
    if tactic.key != "refuse" and any(each.fact == LOWBALL.fact for each in when):
        offers = {LOWBALL: LOW_OFFER, lacking(LOWBALL.fact): LOW_OFFER.opposites()[0]}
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


def relabel(label: str, words: str, number: float, is_negated: bool) -> str:
    """Return the label of what a condition means in Deal, where its words could mislead."""
    if label.startswith((TIME, "final")) and number <= MOVE_LIMIT / 2 and OWN_TURNS.search(words):
        return label if label.endswith("..") else f"own_{label}"
    # Whoever holds out "unless they offer 8" is as glad of 9.
    is_a_threshold = label == "offer=" and is_negated and number >= PILE_WORTH / 2
    return "offer>=" if is_a_threshold else label


def _own_turns(first: float = 1, last: float = MOVE_LIMIT) -> Condition:
    return Condition(TIME, 2 * int(first) - 1, 2 * int(last))


VOCABULARY = Vocabulary(
    family="deal",
    orders=ORDERS,
    aimed_orders=AIMED_ORDERS,
    targets=TARGETS,
    flags=FLAGS,
    scales=SCALES,
    picker=PICKER,
    presets={
        "open_high": ("opening", PILE_WORTH),
        "open_fair": ("opening", PILE_WORTH // 2),
        "ask_all": ("ask", PILE_WORTH),
        "ask_fair": ("ask", PILE_WORTH // 2),
        "concede": ("pace", 1),
        "concede_fast": ("pace", 3),
    },
    shorthands={
        "early": Condition(TIME, 0, 3),
        "late": Condition(TIME, 6),
        "fair": Condition("offer", 5),
        "good": Condition("offer", 7),
        "under_walking": lacking("beats_walking"),
        "high_walk_away": Condition("walk_away", 2),
        "low_walk_away": Condition("walk_away", 0, 1),
        "moves_second": lacking("moves_first"),
        "unprompted": lacking("conceded"),
    },
    formulas={
        "time=": lambda n: OWN_FIRST_MOVE if n == 1 else Condition(TIME, int(n), int(n)),
        "final": lambda n: Condition(TIME, min(OWN_LAST_MOVE.low, MOVE_LIMIT + 1 - int(n))),
        "stubborn": lambda n: Condition("stalled", max(2, int(n))),
        "own_time=": lambda n: _own_turns(n, n),
        "own_time<": lambda n: _own_turns(last=n - 1),
        "own_time<=": lambda n: _own_turns(last=n),
        "own_time>": lambda n: _own_turns(n + 1),
        "own_time>=": _own_turns,
        "own_final": lambda n: _own_turns(MOVE_LIMIT / 2 + 1 - n),
    },
    relabel=relabel,
    restate=restate,
    overrules=overrules,
)
