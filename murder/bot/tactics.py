"""What a coach can tell the Murder bot to do, and when."""

from murder.casting import CITIZEN, DETECTIVE, MURDERER
from murder.state import CYCLE_LIMIT
from referee.bots.vocabulary import Flag, Order, Scale
from referee.hidden_roles.bot import picker
from referee.hidden_roles.bot.roles import CULPRIT, RoleSet
from referee.hidden_roles.bot.tactics import (
    investigation_flags,
    investigation_orders,
    investigation_targets,
    table_vocabulary,
)

ROLE_SET = RoleSet(
    culprit=MURDERER,
    bystander=CITIZEN,
    investigator=DETECTIVE,
    protector=DETECTIVE,
    attack="murder",
    death="murdered",
)

VOCABULARY = table_vocabulary(
    ROLE_SET,
    picker={
        "Voting": picker.VOTING,
        "Suspects": picker.SUSPECTING,
        "Talk": (
            *picker.TALKING,
            "[Never|not] [pass|pass].",
            "[Pass|pass] [when I am unsure|unsure].",
        ),
        "Listening": picker.LISTENING,
        "Roles": (
            *picker.as_culprit("the murderer", "kill"),
            "[As the detective|detective], [investigate on my first turn|investigate].",
            *picker.with_investigator(ROLE_SET, "the murderer"),
        ),
    },
    days=Scale("in cycle", 1, CYCLE_LIMIT),
    orders={
        **investigation_orders(ROLE_SET),
        "pass": Order("passes its turn", "never_pass"),
        "never_pass": Order("says something on every turn", "pass"),
        "investigate": Order("investigates as soon as it can", role=DETECTIVE),
    },
    targets=investigation_targets(ROLE_SET),
    flags={
        **investigation_flags(ROLE_SET),
        CULPRIT: Flag("as a murderer", "as an innocent", is_role=True),
    },
    wordings={
        ("investigate_early", 0): ("investigate", ""),
        ("protect_self", 0): ("protect", "self"),
        ("silence_accuser", 0): ("kill", "accuser"),
    },
)
