"""What a coach can tell the Mole bot to do, and when."""

from mole.habits import SILENCE, SPARE
from mole.rules import CYCLE_LIMIT
from referee import table_picker
from referee.table_tactics import CULPRIT, night_orders, table_vocabulary
from referee.vocabulary import Flag, Scale

VOCABULARY = table_vocabulary(
    picker={
        "Voting": table_picker.VOTING,
        "Suspects": table_picker.SUSPECTING,
        "Talk": table_picker.TALKING,
        "As the Mole": (
            *table_picker.at_night("the Mole", "disable"),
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
