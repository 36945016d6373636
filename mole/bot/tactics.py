"""What a coach can tell the Mole bot to do, and when."""

from mole.bot.wordings import SILENCE, SPARE
from mole.rules import CREW, CYCLE_LIMIT, MOLE
from referee.bots.vocabulary import Flag, Scale
from referee.hidden_roles.bot import picker
from referee.hidden_roles.bot.roles import CULPRIT, RoleSet
from referee.hidden_roles.bot.tactics import table_vocabulary

ROLE_SET = RoleSet(culprit=MOLE, bystander=CREW, attack="disable", death="disabled")

VOCABULARY = table_vocabulary(
    ROLE_SET,
    picker={
        "Voting": picker.VOTING,
        "Suspects": picker.SUSPECTING,
        "Talk": picker.TALKING,
        "Listening": picker.LISTENING,
        "As the Mole": (
            *picker.as_culprit("the Mole", "disable"),
            "[As the Mole|culprit], [accuse|accuse] [my main suspect|top_suspect].",
        ),
    },
    days=Scale("on day", 1, CYCLE_LIMIT),
    orders={},
    targets={},
    flags={CULPRIT: Flag("as the Mole", "as crew", is_role=True)},
    wordings={("accuser", SILENCE): ("kill", "accuser"), ("accuser", SPARE): ("spare", "accuser")},
)
