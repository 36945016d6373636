"""The Murder rules that the practice bot can read in a playbook."""

from referee.bots.tactics import FixedWording
from referee.hidden_roles.bot.wordings import MOST_ACCUSED

_AS = r"(?:(?:as|when i am|if i am) (?:the |a )?{role} )?(?:at night )?(?:always )?"
_AS_DETECTIVE, _AS_MURDERER = _AS.format(role="detective"), _AS.format(role="murderer")
_NOT = r"(?:never|do not)"
_PLAYER = r"(?:whoever|anyone(?: who)?|(?:the|a) player(?: who)?)"
_BLAME = r"(?:suspect|distrust|vote (?:for|against))"
_DETECTIVE = r"(?:the|a) detective"

FIXED_WORDINGS = (
    FixedWording(
        "never_skip",
        rf"always vote|{_NOT} (?:abstain|skip(?: a vote| the vote| votes)?)",
        "Votes on a hunch when it has no clue.",
        "Never skip a vote.",
    ),
    FixedWording(
        "never_pass",
        rf"{_NOT} pass(?: (?:a|my) turn)?|(?:speak|say something) (?:on |in )?(?:each|every) turn",
        "Says something on every turn.",
        "Never pass.",
    ),
    FixedWording(
        "follow",
        rf"(?:follow|vote with|side with) the (?:majority|crowd|table)|{MOST_ACCUSED}",
        "Leans towards the player most accused in this discussion.",
        "Lean towards whoever the table accuses most.",
    ),
    FixedWording(
        "believe",
        rf"(?:believe|trust) (?:{_DETECTIVE}(?:s claim)?|{_PLAYER} claims to be {_DETECTIVE})"
        rf"|{_BLAME} {_PLAYER} {_DETECTIVE} accuses",
        "Votes as a claimed detective says, and turns on one whose claim proves false.",
        "Believe whoever claims to be the detective.",
    ),
    FixedWording(
        "voting_record",
        rf"{_BLAME} {_PLAYER} voted (?:out|against) (?:a citizen|an innocent(?: player)?)",
        "Suspects those who voted against a player now known to be innocent.",
        "Suspect anyone who voted against an innocent player.",
    ),
    FixedWording(
        "watch_quiet",
        rf"{_BLAME} (?:the quietest player|quiet players|{_PLAYER} accuses (?:nobody|no 1))",
        "Suspects those who have accused nobody this round.",
        "Suspect anyone who accuses nobody.",
    ),
    FixedWording(
        "investigate_early",
        rf"{_AS_DETECTIVE}investigate (?:on my first turn|at once|immediately)",
        "As a detective, investigates on its first turn instead of waiting a cycle.",
        "As the detective, investigate on my first turn.",
    ),
    FixedWording(
        "announce",
        rf"{_AS_DETECTIVE}(?:announce|reveal|expose) (?:any|a|the) murderer (?:that )?i find",
        "As a detective, claims its role when it has found a murderer.",
        "As the detective, announce any murderer I find.",
    ),
    FixedWording(
        "protect_self",
        rf"{_AS_DETECTIVE}protect (?:myself|yourself)(?: at night| every night)?",
        "As a detective, protects itself every night.",
        "As the detective, protect myself.",
    ),
    FixedWording(
        "accuse",
        r"(?:accuse some(?:one|body)|name a suspect) (?:on |in )?(?:each|every) turn",
        "Accuses someone on every turn, which hides a murderer's caution.",
        "Accuse someone on every turn.",
    ),
    FixedWording(
        "silence_accuser",
        rf"{_AS_MURDERER}(?:murder|kill) (?:{_PLAYER} accuse[sd] me|my accusers?)",
        "As a murderer, picks the player who has accused it most.",
        "As the murderer, kill whoever accuses me.",
    ),
    FixedWording(
        "pose",
        rf"(?:as|when i am|if i am) (?:the |a )?murderer (?:claim|pretend) to be {_DETECTIVE}",
        "As a murderer, backs its accusations with a false investigation.",
        "As the murderer, claim to be the detective.",
    ),
)
