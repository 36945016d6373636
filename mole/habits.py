"""The Mole rules that the practice bot can read in a playbook."""

from referee.habits import HabitForm

_AS_CREW = r"(?:(?:as|when|if)(?: i am| you are)?(?: the)? crew )?"
_AS_MOLE = r"(?:(?:as|when|if)(?: i am| you are)?(?: the)? mole )?(?:at night )?"
_WHOEVER = r"(?:whoever|anyone who|the (?:player|one|person) who|players who)"
_SUSPECT = rf"{_AS_CREW}(?:suspect|vote for|vote against|accuse)"

HABIT_FORMS = (
    HabitForm(
        "never_skip",
        rf"{_AS_CREW}(?:(?:never|do not) skip(?: (?:a|the) vote| votes| voting)?|always vote)",
        "Votes even when it is unsure.",
        "Never skip a vote.",
    ),
    HabitForm(
        "follow",
        rf"{_AS_CREW}(?:vote with|follow|go with) the (?:majority|crowd|group)",
        "Votes for whoever the table has accused most today.",
        "Vote with the majority.",
    ),
    HabitForm(
        "avenge",
        rf"{_SUSPECT} (?:whoever|whomever|the player) the (?:victim|disabled player)"
        r"(?: had)? (?:accused|suspected)",
        "Suspects those whom last night's victim had accused.",
        "Suspect whoever the disabled player had accused.",
    ),
    HabitForm(
        "voting_record",
        rf"{_SUSPECT} {_WHOEVER} voted (?:out|to eject|against) (?:an? )?"
        r"(?:crew(?: member|mate)?|innocent(?: player)?)",
        "Suspects those who voted for a player now known to be crew.",
        "Suspect anyone who voted out a crew member.",
    ),
    HabitForm(
        "watch_quiet",
        rf"{_SUSPECT} (?:the quietest(?: player| one)?|{_WHOEVER} accuses? nobody)",
        "Suspects those who have accused nobody.",
        "Suspect the quietest player.",
    ),
    HabitForm(
        "accuse",
        rf"(?:{_AS_MOLE}|{_AS_CREW})(?:always )?(?:accuse someone|name a suspect)"
        r"(?: (?:in )?(?:each|every) (?:round|turn|day|message))?",
        "Names a suspect whenever it speaks, in either role.",
        "Name a suspect in every round.",
    ),
    HabitForm(
        "silence_accuser",
        rf"{_AS_MOLE}disable (?:{_WHOEVER} (?:accuse[sd]|suspect(?:s|ed)) (?:me|you)"
        r"|(?:my|your) accuser)",
        "As the Mole, disables a player who has accused it.",
        "As the Mole, disable whoever accuses me.",
    ),
    HabitForm(
        "spare_accuser",
        rf"{_AS_MOLE}(?:never|do not) disable (?:{_WHOEVER} (?:accuse[sd]|suspect(?:s|ed))"
        r" (?:me|you)|(?:my|your) accuser)",
        "As the Mole, disables a player who has not accused it.",
        "As the Mole, never disable anyone who accused me.",
    ),
)
