"""What a coach can tell the Mafia bot to do, and when."""

from mafia.bot.wordings import CLAIMANT, ITSELF
from mafia.rules import CITIZEN, DAY_LIMIT, DETECTIVE, DOCTOR, MAFIA
from referee.bots.vocabulary import Flag, Scale
from referee.hidden_roles.bot import picker
from referee.hidden_roles.bot.roles import CULPRIT, RoleSet
from referee.hidden_roles.bot.tactics import (
    investigation_flags,
    investigation_orders,
    investigation_targets,
    table_vocabulary,
)

ROLE_SET = RoleSet(
    culprit=MAFIA,
    bystander=CITIZEN,
    investigator=DETECTIVE,
    protector=DOCTOR,
    attack="kill",
    death="killed",
)

VOCABULARY = table_vocabulary(
    ROLE_SET,
    picker={
        "Voting": picker.VOTING,
        "Suspects": picker.SUSPECTING,
        "Talk": picker.TALKING,
        "Listening": picker.LISTENING,
        "Roles": (
            *picker.as_culprit("mafia", "kill"),
            *picker.with_investigator(ROLE_SET, "mafia"),
        ),
    },
    days=Scale("on day", 1, DAY_LIMIT),
    orders=investigation_orders(ROLE_SET),
    targets=investigation_targets(ROLE_SET),
    flags={
        **investigation_flags(ROLE_SET),
        CULPRIT: Flag("as mafia", "as town", is_role=True),
        DOCTOR: Flag("as the doctor", "unless it is the doctor", is_role=True),
    },
    wordings={
        ("protect", CLAIMANT): ("protect", "claimant"),
        ("protect", ITSELF): ("protect", "self"),
        ("hunt", 0): ("kill", "claimant"),
        ("impersonate", 0): ("pose", ""),
    },
)
