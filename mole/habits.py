"""The Mole rules that the practice bot can read in a playbook."""

from mole.rules import CREW, MOLE
from referee.habits import HabitForm, Habits

# The two rules about accusers share a key, so that the later one in a playbook holds.
SPARE, SILENCE = 0, 1

_ROLES = {CREW: "As crew", MOLE: "As the Mole"}
_AS = r"(?:as|when|if)(?: i am| you are| playing(?: as)?)?(?: the| a)?"
_AT_NIGHT = rf"(?:{_AS} mole )?(?:at night )?"
_NEVER = r"(?:never|do not(?: ever)?)"
# The reader turns "one" into 1.
_WHOEVER = r"(?:whoever|anyone who|the (?:player|1|person) who|players who|those who)"
_SUSPECT = r"(?:suspect|vote for|vote against|vote out|be suspicious of|distrust)"
_ACCUSER = rf"(?:{_WHOEVER} (?:accuse[sd]?|suspect(?:s|ed)?) (?:me|you)|(?:my|your) accusers?)"

_IN_EITHER_ROLE = (
    HabitForm(
        "never_skip",
        rf"{_NEVER} (?:skip(?: (?:a|the) vote| votes| voting)?|abstain)|always vote",
        "Votes even when it is unsure.",
        "Never skip a vote.",
    ),
    HabitForm(
        "follow",
        r"(?:(?:vote|go|side) with|follow) the (?:majority|crowd|group)",
        "Votes for whoever the table has accused most today.",
        "Vote with the majority.",
    ),
    HabitForm(
        "avenge",
        rf"{_SUSPECT} (?:whoever|whomever|the player|anyone)"
        r" (?:the (?:last )?victim|last nights victim|the disabled player)"
        r"(?: had)? (?:accused|suspected)",
        "Suspects those whom last night's victim had accused.",
        "Suspect whoever the disabled player had accused.",
    ),
    HabitForm(
        "voting_record",
        rf"{_SUSPECT} {_WHOEVER} vote[ds] (?:out|to eject|against) (?:an? )?"
        r"(?:crew(?: member|mate)?|innocent(?: player)?)",
        "Suspects those who voted against a player now known to be crew.",
        "Suspect anyone who voted out a crew member.",
    ),
    HabitForm(
        "watch_quiet",
        rf"{_SUSPECT} (?:the quietest(?: player| 1)?|(?:the )?(?:quiet|silent) (?:players?|ones|1)"
        rf"|{_WHOEVER} (?:accuses? (?:nobody|no 1)|stays? (?:quiet|silent)))",
        "Suspects those who have accused nobody.",
        "Suspect the quietest player.",
    ),
    HabitForm(
        "accuse",
        r"(?:always )?(?:accuse some(?:one|body)|name a suspect)"
        r"(?: (?:in )?(?:each|every) (?:round|turn|day|message))?",
        "Names a suspect whenever it speaks.",
        "Name a suspect in every round.",
    ),
)


def _only_as(role: str, form: HabitForm) -> HabitForm:
    def prefixed(sentence: str) -> str:
        return f"{_ROLES[role]}, {sentence[0].lower()}{sentence[1:]}"

    return HabitForm(
        f"{role}:{form.key}",
        rf"{_AS} {role}(?: member)? (?:always )?(?:{form.pattern})",
        prefixed(form.meaning),
        prefixed(form.example),
        is_variant=True,
    )


HABIT_FORMS = (
    *_IN_EITHER_ROLE,
    HabitForm(
        "accuser",
        rf"{_AT_NIGHT}(?:always )?disable {_ACCUSER}",
        "As the Mole, disables a player who has accused it.",
        "As the Mole, disable whoever accuses me.",
        number=SILENCE,
    ),
    HabitForm(
        "accuser",
        rf"{_AT_NIGHT}(?:{_NEVER} disable|spare) {_ACCUSER}",
        "As the Mole, disables a player who has not accused it.",
        "As the Mole, never disable anyone who accused me.",
        number=SPARE,
    ),
    *(_only_as(role, form) for role in _ROLES for form in _IN_EITHER_ROLE),
)


def in_role(habits: Habits, role: str) -> Habits:
    """Habits stated for this role take their plain keys. The other role's keep their prefix."""
    return {key.removeprefix(f"{role}:"): habit for key, habit in habits.items()}
