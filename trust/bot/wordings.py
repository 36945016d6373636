"""The Trust rules that the practice bot can read in a playbook."""

from referee.bots.tactics import FixedWording
from trust.scoring import ATTACK, BETRAY

# The rules about votes share a key, so that the later one in a playbook holds.
ABSTAIN, RIVAL = 0, 1

_NEVER = r"(?:never|do not(?: ever)?)"
# The reader turns "one" into 1.
_WHOEVER = r"(?:whoever|anyone who|the (?:player|1) who|players who|those who)"
_LEADING = r"(?:i am|you are) (?:ahead|leading|in the lead)"

FIXED_WORDINGS = (
    *(
        form
        for intent, does in ((BETRAY, "Betrays"), (ATTACK, "Attacks"))
        for form in (
            FixedWording(
                intent,
                rf"{intent}(?: in)?(?: every round)? after round (\d+)",
                f"{does} in every round after round {{n}}.",
                f"{intent.capitalize()} after round 9.",
            ),
            FixedWording(
                intent,
                rf"{intent} from round ([1-9]\d?)(?: on| onwards?)?",
                f"{does} in every round after round {{n}}.",
                f"{intent.capitalize()} from round 7 on.",
                number=-1,
                is_variant=True,
            ),
            FixedWording(
                intent,
                rf"always {intent}|{intent}(?: in)? every round",
                f"{does} in every round.",
                f"Always {intent}.",
                is_variant=True,
            ),
        )
    ),
    FixedWording(
        "random",
        r"(?:choose|pick) (?:my|your|an|each) (?:intent|move) at random"
        r"|play (?:randomly|at random)",
        "Draws its intent, its target and its vote by chance.",
        "Choose my intent at random.",
    ),
    FixedWording(
        "guard",
        rf"delay (?:while|when|whenever|if) {_LEADING}|(?:while|when|if) {_LEADING} delay",
        "Delays while it alone has the top score.",
        "Delay while I am in the lead.",
    ),
    FixedWording(
        "retreat",
        r"delay after (?:i am|you are|being) (?:betrayed or attacked|attacked or betrayed)",
        "Delays for a round after meeting a betrayal or an attack.",
        "Delay after I am betrayed or attacked.",
    ),
    FixedWording(
        "punish",
        rf"(?:punish|attack) (?:liars|{_WHOEVER} (?:lie[sd]?|(?:breaks?|broke) (?:a promise"
        r"|their word)))",
        "Attacks a player who broke its word last round, and votes for the worst liar.",
        "Punish liars.",
    ),
    FixedWording(
        "mirror",
        r"(?:answer|repay) like with like|(?:play )?tit for tat",
        "Returns the harshest intent that was aimed at it last round.",
        "Answer like with like.",
    ),
    FixedWording(
        "peace",
        rf"{_NEVER} (?:betray or attack|attack or betray)(?: anyone)?",
        "Delays where it would have betrayed or attacked.",
        "Never betray or attack.",
    ),
    FixedWording(
        "honest",
        rf"{_NEVER} (?:lie|break (?:a promise|my word))|keep (?:my|your) (?:word|promises)",
        "Owns up to a betrayal, where it would have claimed to cooperate.",
        "Never lie.",
    ),
    FixedWording(
        "vote",
        r"vote (?:for|out|against) (?:my|your|the) (?:strongest|closest|biggest) rival",
        "Votes for the highest score that can be voted for.",
        "Vote for my strongest rival.",
        number=RIVAL,
    ),
    FixedWording(
        "vote",
        rf"skip (?:every|each) vote|always (?:skip the vote|abstain)|{_NEVER} vote",
        "Never votes for anyone.",
        "Skip every vote.",
        number=ABSTAIN,
    ),
)
