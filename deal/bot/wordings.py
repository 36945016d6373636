"""The Deal rules that the practice bot can read in a playbook."""

from deal.pile import PILE_WORTH
from referee.bots.tactics import FixedWording

# Every word is listed: a wildcard would let a condition or a negation through.
_N = r"(\d{1,2})"
_DEAL = r"(?: (?:an?|any|the|every))?(?: (?:deals?|offers?|splits?|proposals?|anything))?"
_WORTH = (
    r"(?: (?:that|which) (?:is|are))?"
    r"(?: (?:worth|of|for|(?:that|which) gives? (?:me|you)|giving (?:me|you)))?"
)
_POINTS = r"(?: (?:points?|pts))?(?: (?:to|for) (?:me|you|us))?"
_UNDER = rf"(?:(?:less|fewer|lower) th[ae]n|under|below) {_N}{_POINTS}"
_AT_LEAST = rf"(?:at least {_N}{_POINTS}|{_N}{_POINTS} or (?:more|better|higher|above){_POINTS})"
_NEVER = r"(?:never(?: ever)?|do not(?: ever)?)"
_REFUSE = (
    rf"(?:(?:(?:i|you) )?{_NEVER} (?:accept|take|agree to|settle for|go)"
    r"|reject|refuse|decline|turn down)"
)
_ONLY = r"(?:only (?:accept|take|agree to)|(?:accept|take) only|hold out for|insist on)"
_OPEN = (
    r"(?:open|start|begin)(?: by)?"
    r"(?: (?:asking for|demanding|proposing|keeping|with a demand|with|at))?"
)
_CONCEDE = (
    r"(?:concede|give up|come down|drop|(?:lower|reduce|drop) (?:my|your|the) (?:demand|ask))"
    r"(?: by)?(?: (?:at most|no more than|only|about|roughly))?"
)
_EACH_TURN = r"(?: (?:each|per|every|a|at a) (?:turn|move|offer|time|round))"
_THEM = r"(?:they|the other side|the other player|(?:the|my|your) opponent)"
_PRETEND = r"(?:pretend|bluff|claim|act)(?: that| like| as if)?"
_ITEM = r"(?:items?|types?|things?)"
_WORTHLESS = r"(?:worth (?:0|nothing)|worthless)(?: to (?:me|you))?"
_JUNK = (
    rf"(?:(?:the|an?|my|your) )?(?:(?:worthless|0 value) {_ITEM}"
    rf"|{_ITEM}(?: (?:that|which) (?:is|are))? {_WORTHLESS}"
    rf"|(?:{_ITEM}(?: that| which)?|what|whatever) (?:i|you) "
    r"(?:value at (?:0|nothing)|do not (?:value|want|need|care about)))"
)
_PRIZED = (
    r"(?:(?:is|are)(?: very)? (?:precious|valuable|important)|matters?(?: most| a lot)?)"
    r"(?: to (?:me|you))?"
)
_WANT = r"(?:to|i|you)(?: really)? (?:want|need|value|love|care about)"

_THEN_GIVE = (
    r"(?: (?:and then|and|then) (?:(?:give|trade) (?:it|them) (?:up|away)|concede (?:it|them))"
    r"(?: (?:later|reluctantly|as if it hurts?|as a (?:big |great )?(?:favou?r|sacrifice)))?)?"
)

_FLOOR = "Never accepts or proposes a share worth less than {n}."
_OPENING = "Opens by asking for a share worth {n} or more."

FIXED_WORDINGS = (
    FixedWording(
        "floor",
        rf"{_REFUSE}{_DEAL}{_WORTH} {_UNDER}|(?:accept|take) (?:nothing|no deal){_WORTH} {_UNDER}",
        _FLOOR,
        "Never accept a deal worth less than 6 to me.",
    ),
    FixedWording(
        "floor",
        rf"{_ONLY}{_DEAL}{_WORTH} {_AT_LEAST}",
        _FLOOR,
        "Only accept offers worth at least 6 points.",
    ),
    FixedWording(
        "content",
        rf"(?:accept|take) (?:anything|(?:any|every) (?:deal|offer|split|proposal))"
        rf"{_WORTH} {_AT_LEAST}",
        "Accepts any offer worth {n} or more, unless another rule forbids it or walking pays more.",
        "Accept any offer worth 7 or more.",
    ),
    FixedWording(
        "opening",
        rf"{_OPEN}(?: a share)?{_DEAL}{_WORTH}(?: at least| about| roughly)? {_N}{_POINTS}",
        _OPENING,
        "Open by asking for 9 points.",
    ),
    FixedWording(
        "opening",
        rf"{_OPEN} (?:everything|every item|all(?: the items)?)(?: that)?"
        r"(?: (?:i|you) (?:value|want))?",
        _OPENING,
        "Open by asking for everything I value.",
        number=PILE_WORTH,
    ),
    FixedWording(
        "pace",
        rf"{_CONCEDE} {_N}{_POINTS}{_EACH_TURN}(?: (?:as far as|where) the items allow)?",
        "Lowers the least that it will ask for by {n} each turn.",
        "Concede 1 point each turn.",
    ),
    FixedWording(
        "pace",
        rf"{_NEVER} (?:concede|budge|back down|make (?:a concession|concessions))(?: anything)?"
        r"|make no concessions",
        "Never lowers its demand.",
        "Never concede.",
    ),
    FixedWording(
        "bluff",
        rf"{_PRETEND} (?:{_JUNK} {_PRIZED}|{_WANT} {_JUNK}){_THEN_GIVE}"
        rf"|bluff (?:about|on|with) {_JUNK}{_THEN_GIVE}"
        rf"|if (?:an item|a type|something) is {_WORTHLESS} {_PRETEND} (?:it {_PRIZED}|{_WANT} it)",
        "Says that a worthless item matters most, asks for it once, and then gives it up.",
        "Pretend that the item worth 0 to me is precious.",
    ),
    FixedWording(
        "reciprocate",
        rf"{_REFUSE}{_DEAL} (?:until|unless|before) {_THEM}(?: (?:has|have))?"
        r" (?:concede[ds]?|budge[ds]?|(?:gives?|given) ground|(?:makes?|made) a concession)"
        r"(?: (?:something|first|once))?",
        f"Takes nothing under {PILE_WORTH} until the other side gives up an item that it first "
        "asked for.",
        "Never accept until the other side has conceded something.",
    ),
)
