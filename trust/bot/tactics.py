"""What a coach can tell the Trust bot to do, and when."""

from dataclasses import replace

from referee.bots.conditions import TIME, Condition, lacking
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import NAMED, SAY, Flag, Order, Scale, TargetKind, Vocabulary
from trust.bot.overruling import overrules
from trust.bot.picker import PICKER
from trust.bot.wordings import ABSTAIN
from trust.rules import SEATS
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, HOSTILE, ROUNDS, phase_of

NEVER = {intent: f"never_{intent}" for intent in (COOPERATE, BETRAY, ATTACK, DELAY)}
_AT = {
    COOPERATE: "cooperate{} with",
    BETRAY: "betray{}",
    ATTACK: "attack{}",
    DELAY: "delay{} with",
}

ORDERS = {
    **{intent: Order(f"{intent}s", never) for intent, never in NEVER.items()},
    **{never: Order(f"does not {intent}", intent) for intent, never in NEVER.items()},
    "random": Order("draws its intent, its target and its vote by chance"),
    "mirror": Order("returns the harshest intent that was aimed at it last round"),
    "grudge": Order("goes on attacking anyone who has ever betrayed or attacked it", "forgive"),
    "forgive": Order("does not hit back at those who betray or attack it", "grudge"),
    "guard": Order("delays while it alone has the top score"),
    "retreat": Order("delays for a round after meeting a betrayal or an attack"),
    "punish": Order("attacks a player who broke its word last round"),
    "peace": Order("delays where it would have betrayed or attacked"),
    "honest": Order("says what it is really doing", "lie"),
    "lie": Order("claims to cooperate, whatever it does", "honest"),
    "never_skip": Order("always votes for someone", "skip"),
    "skip": Order("skips the vote", "never_skip"),
    SAY: Order("says “{text}”"),
}
AIMED_ORDERS = {
    **{i: Order(f"{_AT[i].format('s')} {{target}}", never) for i, never in NEVER.items()},
    **{never: Order(f"does not {_AT[i].format('')} {{target}}", i) for i, never in NEVER.items()},
    "aim": Order("picks {target} as its target", "avoid"),
    "avoid": Order("does not pick {target} as its target", "aim"),
    "vote": Order("votes for {target}", "acquit"),
    "acquit": Order("does not vote for {target}", "vote"),
}
TARGETS = {
    NAMED: TargetKind("the player called {}"),
    "leader": TargetKind("the rival with the highest score"),
    "weakest": TargetKind("the rival with the lowest score"),
    "betrayer": TargetKind("whoever betrayed it"),
    "attacker": TargetKind("whoever attacked it"),
    "enemy": TargetKind("whoever betrayed or attacked it"),
    "friend": TargetKind("whoever cooperated with it"),
    "cooperator": TargetKind("the player who cooperates most"),
    "aggressor": TargetKind("the player who attacks most"),
    "traitor": TargetKind("the player who betrays most"),
    "delayer": TargetKind("the player who delays most"),
    "liar": TargetKind("whoever has broken its word"),
    "voted_for_me": TargetKind("whoever has voted against it"),
    "anyone": TargetKind("a random player", only_for=(*NEVER, "aim", "vote")),
}
FLAGS = {
    "leading": Flag("it has the top score", "it does not have the top score"),
    "last_place": Flag("it has the lowest score", "it does not have the lowest score"),
    "betrayer": Flag("it was betrayed last round", "it was not betrayed last round"),
    "attacker": Flag("it was attacked last round", "it was not attacked last round"),
    "enemy": Flag(
        "it was betrayed or attacked last round", "it was not betrayed or attacked last round"
    ),
    "friend": Flag("someone cooperated with it last round", "nobody cooperated with it last round"),
    "voted_for_me": Flag("someone has voted against it", "nobody has voted against it"),
    "liar": Flag("someone has broken their word", "nobody has broken their word"),
    "hostile": Flag(
        "half the others or more betrayed or attacked last round",
        "most of the others neither betrayed nor attacked last round",
    ),
    "vote_next": Flag("a vote follows this round", "no vote follows this round"),
    "lost_points": Flag("it lost points last round", "it lost no points last round"),
}
SCALES = {
    TIME: Scale("in round", 1, ROUNDS),
    "score": Scale("its score is {}"),
    "lead": Scale("it leads by {}"),
    "deficit": Scale("it trails by {}"),
    "alive": Scale("the number of players left is {}", 2, SEATS),
}


def _first_round_at(multiplier: float) -> int:
    rounds = range(1, ROUNDS + 1)
    return next((n for n in rounds if phase_of(n)[1] >= multiplier), ROUNDS + 1)


def restate(tactic: Tactic) -> Tactic:
    """Restate a fixed wording, whose number holds a round or a kind of vote."""
    if tactic.key in HOSTILE and tactic.number:
        return replace(tactic, number=0, when=(Condition(TIME, tactic.number + 1),))
    if tactic.key == "vote" and not tactic.target:
        if tactic.number == ABSTAIN:
            return replace(tactic, key="skip")
        return replace(tactic, number=0, target="leader")
    return tactic


VOCABULARY = Vocabulary(
    family="trust",
    orders=ORDERS,
    aimed_orders=AIMED_ORDERS,
    targets=TARGETS,
    flags=FLAGS,
    scales=SCALES,
    picker=PICKER,
    presets={"vote": ("never_skip", 0)},
    shorthands={
        "early": Condition(TIME, 0, 3),
        "late": Condition(TIME, 10),
        "middle": Condition(TIME, 4, 9),
        "first_half": Condition(TIME, 0, 6),
        "second_half": Condition(TIME, 7),
        "suspicion_phase": Condition(TIME, 4, 6),
        "betrayal_phase": Condition(TIME, 7, 9),
        "behind": lacking("leading"),
        "unprompted": lacking("enemy"),
        "peaceful": lacking("hostile"),
    },
    formulas={
        "final": lambda n: Condition(TIME, ROUNDS + 1 - int(n)),
        "multiplier>=": lambda n: Condition(TIME, _first_round_at(n)),
        "multiplier<": lambda n: Condition(TIME, 0, _first_round_at(n) - 1),
        "multiplier=": lambda n: Condition(TIME, _first_round_at(n), _first_round_at(n) + 2),
    },
    restate=restate,
    overrules=overrules,
)
