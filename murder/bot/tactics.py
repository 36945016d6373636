"""What a coach can tell the Murder bot to do, and when."""

from murder.casting import MURDERER
from murder.state import CYCLE_LIMIT
from referee.bots.vocabulary import Flag, Order, Scale
from referee.hidden_roles.bot import picker
from referee.hidden_roles.bot.tactics import (
    AS_DETECTIVE,
    CULPRIT,
    DETECTIVE_FLAGS,
    DETECTIVE_ORDERS,
    DETECTIVE_TARGETS,
    night_orders,
    table_vocabulary,
)


def role_flag(role: str) -> str:
    return CULPRIT if role == MURDERER else role


VOCABULARY = table_vocabulary(
    picker={
        "Voting": picker.VOTING,
        "Suspects": picker.SUSPECTING,
        "Talk": (
            *picker.TALKING,
            "[Never|not] [pass|pass].",
            "[Pass|pass] [when I am unsure|unsure].",
        ),
        "Roles": (
            *picker.at_night("the murderer", "kill"),
            "[As the detective|detective], [investigate on my first turn|investigate].",
            *picker.with_detective("the murderer", AS_DETECTIVE),
        ),
    },
    days=Scale("in cycle", 1, CYCLE_LIMIT),
    orders={
        **DETECTIVE_ORDERS,
        "pass": Order("passes its turn", "never_pass"),
        "never_pass": Order("says something on every turn", "pass"),
        "investigate": Order("investigates as soon as it can", role=AS_DETECTIVE),
    },
    aimed_orders=night_orders("murders", protector=AS_DETECTIVE),
    targets=DETECTIVE_TARGETS,
    flags={**DETECTIVE_FLAGS, CULPRIT: Flag("as a murderer", "as an innocent", is_role=True)},
    forms={
        ("investigate_early", 0): ("investigate", ""),
        ("protect_self", 0): ("protect", "self"),
        ("silence_accuser", 0): ("kill", "accuser"),
    },
)
