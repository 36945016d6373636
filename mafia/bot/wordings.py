"""The Mafia rules that the practice bot can read in a playbook."""

from mafia.rules import MAFIA, TOWN
from referee.bots.tactics import FixedWording
from referee.hidden_roles.bot.wordings import AS, SUSPECT, WHOEVER, role_variants, voting_wordings

# The doctor's two rules share a key, so that the later one in a playbook holds.
CLAIMANT, ITSELF = 0, 1

_ON_EITHER_SIDE = voting_wordings(side=TOWN, victim="the dead player")
_CLAIMANT = rf"(?:{WHOEVER} (?:claims?|claimed)(?: to be)?(?: the)? detective|the detective)"
_AS_DOCTOR = rf"(?:{AS} doctor )?(?:at night )?(?:always )?"

FIXED_WORDINGS = (
    *_ON_EITHER_SIDE,
    FixedWording(
        "announce",
        rf"(?:{AS} detective )?(?:announce|reveal|name|expose) (?:any|the|every) mafia"
        r"(?: player)?(?: that)? (?:i|you) find",
        "As the detective, claims its role and names any mafia that it has found.",
        "As the detective, announce any mafia I find.",
    ),
    FixedWording(
        "believe",
        rf"(?:{AS} town )?(?:(?:believe|trust) {_CLAIMANT}"
        rf"|{SUSPECT} (?:whoever|anyone) the detective (?:accuses|names))",
        "Suspects whoever is named by the first to claim to be the detective.",
        "Believe whoever claims to be the detective.",
    ),
    FixedWording(
        "protect",
        rf"{_AS_DOCTOR}protect {_CLAIMANT}",
        "As the doctor, protects a player who has claimed to be the detective.",
        "As the doctor, protect whoever claims to be the detective.",
        number=CLAIMANT,
    ),
    FixedWording(
        "protect",
        rf"{_AS_DOCTOR}protect (?:myself|yourself)(?: whenever (?:i|you) can)?",
        "As the doctor, protects itself whenever the rules allow.",
        "As the doctor, protect myself whenever I can.",
        number=ITSELF,
    ),
    FixedWording(
        "hunt",
        rf"(?:{AS} mafia )?(?:at night )?(?:always )?(?:kill|target) {_CLAIMANT}",
        "As mafia, attacks a player who has claimed to be the detective.",
        "As mafia, target whoever claims to be the detective.",
    ),
    FixedWording(
        "partner",
        rf"(?:{AS} mafia )?(?:always )?"
        r"(?:vote with (?:my|your) partner|back (?:my|your) partners suspect)",
        "As mafia, settles on the same suspect as its partner.",
        "As mafia, back my partner's suspect.",
    ),
    FixedWording(
        "impersonate",
        rf"{AS} mafia (?:claim|pretend) to be the detective",
        "As mafia, claims to be the detective, and says that it has found someone out.",
        "As mafia, claim to be the detective.",
    ),
    *role_variants(_ON_EITHER_SIDE, {TOWN: "As town", MAFIA: "As mafia"}),
)
