"""The Mole rules that the practice bot can read in a playbook."""

from mole.rules import CREW, MOLE
from referee.bots.tactics import FixedWording
from referee.hidden_roles.bot.wordings import ACCUSER, AS, NEVER, role_variants, voting_wordings

# The two rules about accusers share a key, so that the later one in a playbook holds.
SPARE, SILENCE = 0, 1

_ROLES = {CREW: "As crew", MOLE: "As the Mole"}
_AT_NIGHT = rf"(?:{AS} mole )?(?:at night )?"
_IN_EITHER_ROLE = voting_wordings(side=CREW, victim="the disabled player")

FIXED_WORDINGS = (
    *_IN_EITHER_ROLE,
    FixedWording(
        "accuser",
        rf"{_AT_NIGHT}(?:always )?disable {ACCUSER}",
        "As the Mole, disables a player who has accused it.",
        "As the Mole, disable whoever accuses me.",
        number=SILENCE,
    ),
    FixedWording(
        "accuser",
        rf"{_AT_NIGHT}(?:{NEVER} disable|spare) {ACCUSER}",
        "As the Mole, disables a player who has not accused it.",
        "As the Mole, never disable anyone who accused me.",
        number=SPARE,
    ),
    *role_variants(_IN_EITHER_ROLE, _ROLES),
)
