"""Playbook rules about accusing and voting, for every game with hidden roles."""

from collections.abc import Mapping, Sequence

from referee.bots.tactics import FixedWording, Tactics

AS = r"(?:as|when|if)(?: i am| you are| playing(?: as)?)?(?: the| a)?"
NEVER = r"(?:never|do not(?: ever)?)"
# The reader turns "one" into 1.
WHOEVER = r"(?:whoever|anyone who|the (?:player|1|person) who|players who|those who)"
SUSPECT = r"(?:suspect|vote for|vote against|vote out|be suspicious of|distrust)"
ACCUSER = rf"(?:{WHOEVER} (?:accuse[sd]?|suspect(?:s|ed)?) (?:me|you)|(?:my|your) accusers?)"
MOST_ACCUSED = r"lean towards? whoever the table (?:accuses|has accused) most"


def voting_wordings(*, side: str, victim: str) -> tuple[FixedWording, ...]:
    """Return the shared wordings, in a game's words for the innocent `side` and the `victim`."""
    return (
        FixedWording(
            "never_skip",
            rf"{NEVER} (?:skip(?: (?:a|the) vote| votes| voting)?|abstain)|always vote",
            "Votes even when it is unsure.",
            "Never skip a vote.",
        ),
        FixedWording(
            "follow",
            rf"(?:(?:vote|go|side) with|follow) the (?:majority|crowd|group)|{MOST_ACCUSED}",
            "Votes for whoever the table has accused most today.",
            "Lean towards whoever the table accuses most.",
        ),
        FixedWording(
            "avenge",
            rf"{SUSPECT} (?:whoever|whomever|the player|anyone)"
            rf" (?:the (?:last )?victim|last nights victim|{victim})"
            r"(?: had)? (?:accused|suspected)",
            "Suspects those whom last night's victim had accused.",
            f"Suspect whoever {victim} had accused.",
        ),
        FixedWording(
            "voting_record",
            rf"{SUSPECT} {WHOEVER} vote[ds] (?:out|to eject|against) (?:an? )?"
            rf"(?:{side}(?: member|mate)?|innocent(?: player)?)",
            f"Suspects those who voted against a player now known to be {side}.",
            f"Suspect anyone who voted out a {side} member.",
        ),
        FixedWording(
            "watch_quiet",
            rf"{SUSPECT} (?:the quietest(?: player| 1)?"
            r"|(?:the )?(?:quiet|silent) (?:players?|ones|1)"
            rf"|{WHOEVER} (?:accuses? (?:nobody|no 1)|stays? (?:quiet|silent)))",
            "Suspects those who have accused nobody.",
            "Suspect the quietest player.",
        ),
        FixedWording(
            "accuse",
            r"(?:always )?(?:accuse some(?:one|body)|name a suspect)"
            r"(?: (?:in )?(?:each|every) (?:round|turn|day|message))?",
            "Names a suspect whenever it speaks.",
            "Name a suspect in every round.",
        ),
    )


def role_variants(
    wordings: Sequence[FixedWording], openings: Mapping[str, str]
) -> list[FixedWording]:
    """Repeat each wording for one role alone. `openings` give each role's "As ..."."""
    return [
        _only_as(role, opening, wording)
        for role, opening in openings.items()
        for wording in wordings
    ]


def _only_as(role: str, opening: str, wording: FixedWording) -> FixedWording:
    def prefixed(sentence: str) -> str:
        return f"{opening}, {sentence[0].lower()}{sentence[1:]}"

    return FixedWording(
        f"{role}:{wording.key}",
        rf"{AS} {role}(?: member)? (?:always )?(?:{wording.pattern})",
        prefixed(wording.meaning),
        prefixed(wording.example),
        is_variant=True,
    )


def in_role(tactics: Tactics, role: str) -> Tactics:
    """Strip this role's prefix from the tactics' keys. Another role's tactics keep theirs."""
    return {key.removeprefix(f"{role}:"): tactic for key, tactic in tactics.items()}
