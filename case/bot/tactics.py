"""What a coach can tell the Case bot to do, and when. Each number is a share of its best deal."""

from dataclasses import replace

from case.bot.overruling import LOW_OFFER, overrules
from case.bot.picker import PICKER
from case.bot.rewording import advice, figures, is_topic, reword
from referee.bargaining.scenario import MOST_MOVES
from referee.bots import offer_tactics
from referee.bots.conditions import TIME, Condition, lacking
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import NAMED, SAY, Flag, Order, Scale, TargetKind, Vocabulary

ORDERS = {
    "opening": Order("opens by asking for {n}% of its best deal or more"),
    "ask": Order("asks for {n}% of its best deal or more", choice="demand"),
    "pace": Order("lowers its demand by {n}% of its best deal each turn", "hold", choice="demand"),
    "concede": Order(
        "concedes little at first, and more as time runs out", "hold", choice="demand"
    ),
    "concede_fast": Order("concedes a lot at first, and then less", choice="demand"),
    "hold": Order("does not lower its demand", choice="demand"),
    "halfway": Order("asks for halfway between its last demand and their offer", choice="demand"),
    "mirror": Order("comes down by as much as their offer went up", choice="demand"),
    "floor": Order("never accepts or proposes less than {n}% of its best deal"),
    "no_loss": Order("never accepts less than its walk-away"),
    "soft_floor": Order("asks for {n}% of its best deal or more to the end, but may accept less"),
    "content": Order("accepts any offer worth {n}% of its best deal or more"),
    "accept": Order("accepts their offer", "refuse"),
    "refuse": Order("does not accept their offer", "accept"),
    "yield": Order("accepts any offer that beats its walk-away and comes with a threat"),
    "walk": Order("walks away", "never_walk"),
    "never_walk": Order("never walks away, and takes the last offer unless a rule forbids it"),
    "trade": Order(
        "gives way first where that costs it little and seems to help them most", "split"
    ),
    "joint": Order("trades across issues, says which matter to it, and asks the same", "split"),
    "split": Order("gives the same ground on every issue: half, unless a line says how much"),
    "bluff": Order("says that its cheapest issue matters most", "no_bluff"),
    "no_bluff": Order("does not bluff", "bluff"),
    "honest": Order("says truthfully which issues matter most and least to it", "secretive"),
    "secretive": Order("does not say which issues matter to it, even if asked", "honest"),
    "discreet": Order("never tells its brief, its points or its walk-away"),
    "question": Order("asks which issue matters most to them"),
    "threaten": Order("threatens to walk away"),
    "believe": Order("trusts what they say matters above their offers", "infer", choice="trust"),
    "doubt": Order("believes the opposite of what they say matters", choice="trust"),
    "infer": Order("judges what matters to them by their offers alone", choice="trust"),
    SAY: Order("says “{text}”"),
}
DEMANDS = tuple(key for key, order in ORDERS.items() if order.choice == "demand")
TRUSTS = tuple(key for key, order in ORDERS.items() if order.choice == "trust")
AIMED_ORDERS = {
    "keep": Order("gives way last on {target}", "give"),
    "give": Order("gives way first on {target}", "keep"),
}
TARGETS = {
    NAMED: TargetKind("an issue called “{}”, if the case has one"),
    "best": TargetKind("the issue that matters most to it"),
    "worthless": TargetKind("the issue that matters least to it"),
    "wanted": TargetKind("the issue that seems to matter most to them"),
}
FLAGS = {
    "conceded": Flag("they have conceded something", "they have not conceded anything"),
    "first_offer": Flag("this is their first offer", "this is not their first offer"),
    "beats_walking": Flag(
        "their offer beats its walk-away", "their offer does not beat its walk-away"
    ),
    "lowball": Flag("their offer is worth under 10%", "their offer is worth 10% or more"),
    "moves_first": Flag("it moves first", "they move first"),
    "early": Flag("the first third of the moves is not over", "a third of the moves are gone"),
    "late": Flag("two thirds of the moves are gone", "over a third of the moves remain"),
    "last_turn": Flag("this is its last turn", "this is not its last turn"),
}
SCALES = {
    TIME: Scale("on move", 1, MOST_MOVES),
    "moves_left": Scale("the moves left are {}", 1, MOST_MOVES),
    "offer": Scale("their offer is worth {} of its best deal", 0, 100, unit="%"),
    "stalled": Scale("{} of their offers in a row gave no ground", 0, MOST_MOVES // 2),
}


def restate(tactic: Tactic) -> Tactic:
    # A floor of 0% would replace the coach's higher one.
    if (tactic.key, tactic.when) == ("refuse", (lacking("beats_walking"),)):
        return replace(tactic, key="no_loss", when=())
    return offer_tactics.restate(tactic, LOW_OFFER)


def relabel(label: str, words: str, number: float, is_negated: bool) -> str:
    """Return the label of what a condition means in Case, where its words could mislead."""
    if label.startswith((TIME, "final")) and offer_tactics.OWN_TURNS.search(words):
        return label if label.endswith("..") else f"own_{label}"
    # Hardly any offer is worth a round share exactly.
    return "offer>=" if label == "offer=" else label


def _final(turns: float, moves_a_turn: int = 1) -> Condition:
    if turns == 1:
        return Condition("last_turn")
    return Condition("moves_left", 0, int(turns) * moves_a_turn)


VOCABULARY = Vocabulary(
    family="deal",
    orders=ORDERS,
    aimed_orders=AIMED_ORDERS,
    targets=TARGETS,
    flags=FLAGS,
    scales=SCALES,
    picker=PICKER,
    presets={
        "open_high": ("opening", 100),
        "open_fair": ("opening", 50),
        "ask_all": ("ask", 100),
        "ask_fair": ("split", 0),
    },
    shorthands={
        "fair": Condition("offer", 30),
        "good": Condition("offer", 50),
        "under_walking": lacking("beats_walking"),
        "moves_second": lacking("moves_first"),
        "unprompted": lacking("conceded"),
    },
    formulas={**offer_tactics.FORMULAS, "final": _final, "own_final": lambda n: _final(n, 2)},
    reword=reword,
    is_topic=is_topic,
    advice=advice,
    figures=figures,
    relabel=relabel,
    restate=restate,
    overrules=overrules,
)
