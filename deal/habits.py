"""The Deal rules that the practice bot can read in a playbook."""

from deal.pile import PILE_WORTH
from referee.habits import HabitForm

_DEAL = r"(?: (?:an?|any|the))?(?: (?:deals?|offers?|splits?|proposals?|anything))?"
_WORTH = r"(?: (?:that|which) (?:is|are))?(?: (?:worth|of|for|that gives? (?:me|you)|giving me))?"
_POINTS = r"(?: (?:points?|pts))?(?: (?:to|for) (?:me|you|us))?"
_REFUSE = r"(?:(?:never|do not|do not ever) (?:accept|take|agree to|settle for|go)|reject|refuse)"
_ONLY = r"(?:(?:only )?(?:accept|take)(?: only)?|hold out for|insist on)"
_OPEN = r"(?:open|start|begin)(?: by)?(?: (?:asking for|demanding|proposing|keeping|with|at))?"
_CONCEDE = r"(?:concede|give up|come down|drop)(?: by)?(?: (?:at most|no more than|only))?"
_EACH_TURN = r"(?: (?:each|per|every|a|at a) (?:turn|move|offer|time|round))"
_THEM = r"(?:they|the other side|the other player|(?:the|my|your) opponent)"
_WORTHLESS = r"(?:(?:worth (?:0|nothing)|worthless)(?: to (?:me|you))?|0 value)"

_FLOOR = "Never accepts or proposes a share worth less than {n}."
_OPENING = "Opens by asking for a share worth {n} or more."

HABIT_FORMS = (
    HabitForm(
        "floor",
        rf"{_REFUSE}{_DEAL}{_WORTH} (?:less th[ae]n|fewer than|under|below) (\d+){_POINTS}",
        _FLOOR,
        "Never accept a deal worth less than 6 to me.",
    ),
    HabitForm(
        "floor",
        rf"{_ONLY}{_DEAL}{_WORTH} (?:at least (\d+){_POINTS}|(\d+){_POINTS} or more{_POINTS})",
        _FLOOR,
        "Only accept offers worth at least 6 points.",
    ),
    HabitForm(
        "opening",
        rf"{_OPEN}(?: a share)?{_DEAL}{_WORTH}(?: at least)? (\d+){_POINTS}",
        _OPENING,
        "Open by asking for 9 points.",
    ),
    HabitForm(
        "opening",
        rf"{_OPEN} (?:everything|every item|all)(?: that)?(?: (?:i|you) (?:value|want))?",
        _OPENING,
        "Open by asking for everything I value.",
        number=PILE_WORTH,
    ),
    HabitForm(
        "pace",
        rf"{_CONCEDE} (\d+){_POINTS}{_EACH_TURN}",
        "Lowers its demand by {n} each turn.",
        "Concede 1 point each turn.",
    ),
    HabitForm(
        "pace",
        r"(?:never|do not) (?:concede|budge|back down)(?: anything)?",
        "Never lowers its demand.",
        "Never concede.",
    ),
    HabitForm(
        "bluff",
        rf"(?:pretend|bluff|claim|act)(?: that| like| as if)? [a-z ]{{0,40}}{_WORTHLESS}"
        r"(?: (?:is|are|items?|matters?)[a-z ]{0,40})?"
        rf"|if [a-z ]{{1,30}} {_WORTHLESS} (?:pretend|bluff|claim|act) [a-z ]{{1,60}}",
        "Asks for its worthless items at first, and gives them up as if it hurt.",
        "Pretend that the item worth 0 to me is precious.",
    ),
    HabitForm(
        "reciprocate",
        rf"{_REFUSE}{_DEAL} (?:until|unless|before) {_THEM}(?: (?:has|have))?"
        r" (?:conceded?s?|budged?s?|given ground)(?: (?:something|first|once))?",
        "Does not give in to an opponent who has never improved its offer.",
        "Never accept until the other side has conceded something.",
    ),
)
