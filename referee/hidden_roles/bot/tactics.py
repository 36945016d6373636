"""What a coach can tell a bot to do, and when, in every game with hidden roles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.bots.conditions import TIME, Condition, combined, lacking
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import NAMED, SAY, Flag, Order, Scale, TargetKind, Vocabulary
from referee.hidden_roles.bot.listeners import LISTENERS
from referee.hidden_roles.bot.overruling import overrules
from referee.hidden_roles.bot.roles import CULPRIT, RoleSet

LAST_VOTE = Condition("alive", 0, 3)

ORDERS = {
    "never_skip": Order("votes even when it is unsure", "skip"),
    "skip": Order("skips the vote", "never_skip"),
    "follow": Order("votes for whoever the table has accused most today", "contrarian"),
    "contrarian": Order("does not vote for whoever the table has accused most today", "follow"),
    "accuse": Order("names a suspect whenever it speaks", "quiet"),
    "quiet": Order("lies low, and accuses nobody", "accuse"),
    "deny": Order("protests that it is innocent"),
    "claim": Order("tells the table its role, or an innocent one", "conceal"),
    "conceal": Order("keeps its role to itself", "claim"),
    "question": Order("asks the others whom they suspect"),
    "explain": Order("answers an accusation with a reason, and with its record if that helps"),
    "expose": Order("points out a player whose words and votes disagree"),
    "stand_up": Order("speaks up for an accused player against whom it has no clue"),
    "fabricate": Order("says that its suspect's story has changed, true or not", role=CULPRIT),
    **{key: Order(each.meaning, choice="listening") for key, each in LISTENERS.items()},
    "credulous": Order(LISTENERS["credulous"].meaning, "sceptical", choice="listening"),
    SAY: Order("says “{text}”"),
}
AIMED_ORDERS = {
    "vote": Order("votes for {target}", "acquit"),
    "acquit": Order("does not vote for {target}", "vote"),
    "suspect": Order("suspects {target}", "trust"),
    "trust": Order("does not accuse or vote for {target}", "suspect"),
    "accuse": Order("accuses {target}", "trust"),
    "defend": Order("speaks up for {target}", "abandon"),
    "abandon": Order("does not speak up for {target}", "defend"),
    "follow": Order("goes along with {target}", "ignore"),
    "ignore": Order("does not go along with {target}", "follow"),
}
TARGETS = {
    NAMED: TargetKind("the player called {}"),
    "accuser": TargetKind("whoever has accused it"),
    "voted_for_me": TargetKind("whoever has voted against it"),
    "quietest": TargetKind("the quietest player"),
    "loudest": TargetKind("the loudest player"),
    "sharpest": TargetKind("the player whose accusations have been most accurate"),
    "most_wrong": TargetKind("the player whose accusations have been wrong most often"),
    "most_accused": TargetKind("the most accused player"),
    "least_accused": TargetKind("the least accused player"),
    "first_accuser": TargetKind("the first player to accuse anyone that day"),
    "first_speaker": TargetKind("the first player to speak that day"),
    "follower": TargetKind("whoever only repeats others' accusations"),
    "defender": TargetKind("whoever has defended another player"),
    "ally": TargetKind("whoever has defended it"),
    "victims_suspect": TargetKind("whoever the last victim had accused"),
    "wrong_voter": TargetKind("whoever voted against an innocent player"),
    "skipper": TargetKind("whoever has skipped a vote"),
    "inconsistent": TargetKind("whoever named one player and then chose another"),
    "top_suspect": TargetKind("its own main suspect"),
    "random": TargetKind(
        "a random player", only_for=("vote", "accuse", "suspect", "kill", "protect", "investigate")
    ),
    "self": TargetKind("itself", only_for=("protect", "neglect", "defend", "abandon")),
}
FLAGS = {
    "accuser": Flag("it has been accused", "nobody has accused it"),
    "voted_for_me": Flag("someone has voted against it", "nobody has voted against it"),
    "most_accused": Flag("the table has accused someone", "the table has accused nobody"),
    "in_danger": Flag("it is the most accused player", "it is not the most accused player"),
    "sure": Flag("it has a clue to go on", "it has no clue to go on"),
}
CLUES = {
    ("follow", ""): "follow",
    ("suspect", "quietest"): "watch_quiet",
    ("suspect", "victims_suspect"): "avenge",
    ("suspect", "wrong_voter"): "voting_record",
    ("follow", "claimant"): "believe",
    ("follow", "partner"): "partner",
}
"""Tactics that each game weighs in its own way, and the key that its fixed wording has."""

_CLUE_WORDINGS = {(key, 0): tactic for tactic, key in CLUES.items()}


def investigation_targets(roles: RoleSet) -> dict[str, TargetKind]:
    return {
        "claimant": TargetKind(f"whoever first claimed to be the {roles.investigator}"),
        "found": TargetKind("a player whom it has found to be guilty"),
        "cleared": TargetKind("a player whom it has found to be innocent"),
        "unchecked": TargetKind("a player whom it has not investigated"),
        "partner": TargetKind("its partner"),
    }


def investigation_flags(roles: RoleSet) -> dict[str, Flag]:
    investigator, bystander = f"the {roles.investigator}", f"a {roles.bystander}"
    return {
        roles.investigator: Flag(
            f"as {investigator}", f"unless it is {investigator}", is_role=True
        ),
        roles.bystander: Flag(f"as {bystander}", f"unless it is {bystander}", is_role=True),
        "claimant": Flag(
            f"someone claims to be {investigator}", f"nobody claims to be {investigator}"
        ),
        "found": Flag("it has found someone guilty", "it has found nobody guilty"),
        "partner_accused": Flag(
            "its partner is accused", "its partner is not accused", about="partner"
        ),
    }


def investigation_orders(roles: RoleSet) -> dict[str, Order]:
    role = roles.investigator
    return {
        "announce": Order("claims its role and names any culprit it finds", "conceal", role),
        "pose": Order(f"claims to be the {role}", "never_pose", CULPRIT),
        "never_pose": Order(f"does not claim to be the {role}", "pose", CULPRIT),
    }


def _night_orders(roles: RoleSet) -> dict[str, Order]:
    orders = {
        "kill": Order(f"{roles.attack}s {{target}}", "spare", CULPRIT),
        "spare": Order("spares {target} at night", "kill", CULPRIT),
    }
    if role := roles.protector:
        orders["protect"] = Order("protects {target}", "neglect", role)
        orders["neglect"] = Order("does not protect {target}", "protect", role)
    if role := roles.investigator:
        orders["investigate"] = Order("investigates {target}", "overlook", role)
        orders["overlook"] = Order("does not investigate {target}", "investigate", role)
    return orders


def table_vocabulary(
    roles: RoleSet,
    *,
    picker: Mapping[str, Sequence[str]],
    days: Scale,
    orders: Mapping[str, Order],
    targets: Mapping[str, TargetKind],
    flags: Mapping[str, Flag],
    wordings: Mapping[tuple[str, int], tuple[str, str]],
) -> Vocabulary:
    """Join the shared tactics with a game's own. `wordings` restates its fixed wordings."""

    def restate(tactic: Tactic) -> Tactic:
        side, _, key = tactic.key.rpartition(":")
        implied = [Condition(CULPRIT) if side == roles.culprit else lacking(CULPRIT)] * bool(side)
        target = tactic.target
        if not target:
            key, target = {**_CLUE_WORDINGS, **wordings}.get((key, tactic.number), (key, ""))
        if (key, target) in _SAME_AS:
            key, target = _SAME_AS[key, target]
        when = tuple(each for each in tactic.when if (key, each) not in _NEEDLESS)
        tactic = replace(tactic, key=key, number=0, target=target, when=when)
        if role := vocabulary.order_of(tactic).role:
            implied.append(Condition(role))
        return replace(tactic, when=combined([*tactic.when, *implied]) or tactic.when)

    vocabulary = Vocabulary(
        family="table",
        orders={**ORDERS, **orders},
        aimed_orders={**AIMED_ORDERS, **_night_orders(roles)},
        targets={**TARGETS, **targets},
        flags={**FLAGS, **flags},
        scales={TIME: days, "alive": Scale("the number of players left is {}", 2, 8)},
        picker=picker,
        presets={"vote": ("never_skip", 0)},
        shorthands={
            "innocent": lacking(CULPRIT),
            "unsure": lacking("sure"),
            "unaccused": lacking("accuser"),
            "unprompted": lacking("most_accused"),
            "early": Condition(TIME, 0, 1),
            "late": Condition(TIME, 2),
            "final": LAST_VOTE,
        },
        role_flags=roles.flags_of,
        restate=restate,
        overrules=overrules,
    )
    return vocabulary


# Only an accusation can be answered, and only a finding announced.
_NEEDLESS = {("explain", Condition("accuser")), ("announce", Condition("found"))}
_SAME_AS = {
    ("vote", "most_accused"): ("follow", ""),
    ("vote", "top_suspect"): ("never_skip", ""),
    ("acquit", "most_accused"): ("contrarian", ""),
    ("accuse", "top_suspect"): ("accuse", ""),
    ("defend", "self"): ("deny", ""),
}
