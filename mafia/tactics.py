"""What a coach can tell the Mafia bot to do, and when."""

from mafia.habits import CLAIMANT, ITSELF
from mafia.rules import DAY_LIMIT, MAFIA
from referee import table_picker
from referee.table_tactics import (
    AS_DOCTOR,
    CULPRIT,
    DETECTIVE_FLAGS,
    DETECTIVE_ORDERS,
    DETECTIVE_TARGETS,
    night_orders,
    table_vocabulary,
)
from referee.vocabulary import Flag, Scale


def role_flag(role: str) -> str:
    return CULPRIT if role == MAFIA else role


VOCABULARY = table_vocabulary(
    picker={
        "Voting": table_picker.VOTING,
        "Suspects": table_picker.SUSPECTING,
        "Talk": table_picker.TALKING,
        "Roles": (
            *table_picker.at_night("mafia", "kill"),
            *table_picker.with_detective("mafia", AS_DOCTOR),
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
