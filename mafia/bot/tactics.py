"""What a coach can tell the Mafia bot to do, and when."""

from mafia.bot.wordings import CLAIMANT, ITSELF
from mafia.rules import DAY_LIMIT, MAFIA
from referee.bots.vocabulary import Flag, Scale
from referee.hidden_roles.bot import picker
from referee.hidden_roles.bot.tactics import (
    AS_DOCTOR,
    CULPRIT,
    DETECTIVE_FLAGS,
    DETECTIVE_ORDERS,
    DETECTIVE_TARGETS,
    night_orders,
    table_vocabulary,
)


def role_flag(role: str) -> str:
    return CULPRIT if role == MAFIA else role


VOCABULARY = table_vocabulary(
    picker={
        "Voting": picker.VOTING,
        "Suspects": picker.SUSPECTING,
        "Talk": picker.TALKING,
        "Roles": (
            *picker.at_night("mafia", "kill"),
            *picker.with_detective("mafia", AS_DOCTOR),
        ),
    },
    days=Scale("on day", 1, DAY_LIMIT),
    orders=DETECTIVE_ORDERS,
    aimed_orders=night_orders("kills", protector=AS_DOCTOR),
    targets=DETECTIVE_TARGETS,
    flags={
        **DETECTIVE_FLAGS,
        CULPRIT: Flag("as mafia", "as town", is_role=True),
        AS_DOCTOR: Flag("as the doctor", "unless it is the doctor", is_role=True),
    },
    forms={
        ("protect", CLAIMANT): ("protect", "claimant"),
        ("protect", ITSELF): ("protect", "self"),
        ("hunt", 0): ("kill", "claimant"),
        ("impersonate", 0): ("pose", ""),
    },
)
