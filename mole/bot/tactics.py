"""What a coach can tell the Mole bot to do, and when."""

from mole.bot.wordings import SILENCE, SPARE
from mole.rules import CYCLE_LIMIT
from referee.bots.vocabulary import Flag, Scale
from referee.hidden_roles.bot import picker
from referee.hidden_roles.bot.tactics import CULPRIT, night_orders, table_vocabulary

VOCABULARY = table_vocabulary(
    picker={
        "Voting": picker.VOTING,
        "Suspects": picker.SUSPECTING,
        "Talk": picker.TALKING,
        "As the Mole": (
            *picker.at_night("the Mole", "disable"),
            "[As the Mole|culprit], [accuse|accuse] [my main suspect|top_suspect].",
        ),
    },
    days=Scale("on day", 1, CYCLE_LIMIT),
    orders={},
    aimed_orders=night_orders("disables"),
    targets={},
    flags={CULPRIT: Flag("as the Mole", "as crew", is_role=True)},
    forms={("accuser", SILENCE): ("kill", "accuser"), ("accuser", SPARE): ("spare", "accuser")},
)
