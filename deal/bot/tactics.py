"""What a coach can tell the Deal bot to do, and when."""

from functools import partial

from deal.bot.overruling import LOW_OFFER, overrules
from deal.bot.picker import PICKER
from deal.pile import PILE_WORTH
from deal.rules import MOST_WALK_AWAY, MOVE_LIMIT
from referee.bots.conditions import TIME, Condition, lacking
from referee.bots.offer_tactics import FORMULAS, OWN_TURNS, own_turns, restate
from referee.bots.vocabulary import SAY, Flag, Order, Scale, TargetKind, Vocabulary

# The two sides alternate, so "the last move" is one of two.
OWN_LAST_MOVE = Condition(TIME, MOVE_LIMIT - 1)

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


def relabel(label: str, words: str, number: float, is_negated: bool) -> str:
    """Return the label of what a condition means in Deal, where its words could mislead."""
    if label.startswith((TIME, "final")) and number <= MOVE_LIMIT / 2 and OWN_TURNS.search(words):
        return label if label.endswith("..") else f"own_{label}"
    # Whoever holds out "unless they offer 8" is as glad of 9.
    is_a_threshold = label == "offer=" and is_negated and number >= PILE_WORTH / 2
    return "offer>=" if is_a_threshold else label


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
        **FORMULAS,
        "final": lambda n: Condition(TIME, min(OWN_LAST_MOVE.low, MOVE_LIMIT + 1 - int(n))),
        "own_final": lambda n: own_turns(MOVE_LIMIT / 2 + 1 - n),
    },
    relabel=relabel,
    restate=partial(restate, low_offer=LOW_OFFER),
    overrules=overrules,
)
