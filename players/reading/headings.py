"""What a heading, a label or a mark says of the lines that it governs."""

import re
from enum import IntEnum


class Mood(IntEnum):
    """Where several apply to a line, the highest holds."""

    ORDER = 0
    FORBIDDEN = 1
    """Under "Don't:", the line says what not to do."""
    DOUBTFUL = 2
    """It may mean either, so it is followed only if it says "don't" itself."""
    ASIDE = 3
    """Under "Old plan:", it is no order at all."""


CROSS = re.compile("[❌❎✗✘✕✖×☒🚫⛔🛑👎🙅🔴]")
TICK = re.compile("[✅✓✔☑👍🟢]")
_NEVER = r"(?:never(?:,? ever)?|(?:do|must|should) ?n[o'’]?t(?: ever)?|avoid)"
FORBIDS = re.compile(
    rf"(?i)(?:(?:i|you|we|please) )?{_NEVER}(?: do)?(?: (?:any of )?(?:this|these|the following))?"
    r"(?: things)?|(?:things|what|stuff) (?:to avoid|not to do|to never do|(?:i|you) never do)"
    r"|(?:the )?(?:do ?n[o'’]?t['’]?s|nevers|no-nos|forbidden|banned|prohibited|not allowed)"
)
ALLOWS = re.compile(r"(?i)\W*(?:do(?:['’]?s| this| instead)?|always|good|instead|what to do)\W*")
CONDITION = re.compile(
    r"(?i)\W*(?:as|if|when(?! to)|whenever|unless|only|against|vs|versus|after|once|until|while)\b"
)
COMMAND = re.compile(
    r"(?i)\W*(?:i|we|always|try|get|ask|insist|push|keep|be|act|aim|give|make|mention|tell|pretend"
    r"|take|go|use|stay|focus|protect|demand|secure|maximi[sz]e|minimi[sz]e|build|show|find) \S"
)
_NEUTRAL = re.compile(
    rf"(?i){_NEVER} (?:forget|break)|no mercy|no matter|non-?negotiable"
    r"|do['’]?s? *(?:and|&|/) *do ?n[o'’]?t"
    r"|(?:avoid(?:ing)?|n['’]?t|not) (?:get(?:ting)? |being )?(?:suspicion|detection|caught)\W*$"
)
# These say where a rule belongs, and the rule itself says when it applies.
_SECTION = re.compile(
    r"(?i)\W*(?:(?:during|in|at|by|each|every) )?(?:the )?(?:mid(?:dle)?|(?:day|night)(?:time)?"
    r"|discussions?|vot(?:e|ing)|meetings?)(?:[ -]?(?:game|phase))?\W*|.* wrote:"
)
_THE_END = re.compile(r"(?i)\W*(?:the )?(?:end(?:ing)?|finish)\W*")
_TIMES = re.compile(
    r"(?i)\b(?:round|move|turn|day)s? \d+(?:\+| ?(?:[-–]|to|and) ?\d+)?(?= *[):]|$)"
)
GENERAL = re.compile(r"(?i)\W*(?:(?:in )?general(?: \w+)?|overall|(?:all|both|any) roles?)\W*")
_MAXIM = re.compile(
    r"(?i)(?:[\w ]+, )?(?:(?:never|do ?n[o'’]?t) (?!.*\b(?:do|ever|th[eo]se|this|following|any|all"
    r"|to|like|say|try|use|you|again|mistakes?)\b)\w[^,]*|avoid \w+[^\Ws]\W*)"
)
_NEGATIVE = re.compile(
    r"(?i)\b(?:never|not?|nope|nothing|none|\w+n['’]t|donts?|avoid\w*|stop|quit|refrain|resist"
    r"|forbid\w*|ban(?:ned)?|taboo|off.limits|red lines?|steer clear|stay away|less of|cut out"
    r"|mistakes?|errors?|blunders?|pitfalls?|traps?|sins|dangers?|risk[sy]|warnings?|beware)\b"
)
_ASIDE = re.compile(
    r"(?i)^\W*(?:before|was|previously|originally|maybe|optional|otherwise|they|them|opponents?)\W*$"
    r"|^\W*(?:(?:my|the|a) )?(?:bad|wrong|weak|poor|worst|incorrect|losing|old(?:er)?|previous"
    r"|earlier|former|original|their)\b(?! (?:offer|deal)s?\b)"
    r"|^\W*(?:what|how|things) (?:they(?! want| value)|the (?:opponent|other)"
    r"|my opponent|opponents?|others|losers|beginners|bad|weak"
    r"|\w+ (?:does|did|plays))\b|\bopponent(?:['’]s|s['’]?)? (?:plan|strateg"
    r"|tactic|playbook|trick|habit|will|does|may|might)|\b(?:went wrong|used to|no longer|to lose"
    r"|i lost|last (?:time|match|game|resort)|anti-?pattern|deprecated|outdated|obsolete|archive"
    r"|retired|removed|rejected|scrapped"
    r"|(?:ignore|disregard)(?: th(?:is|ese|e following|e rest)|\W*$)"
    r"|failed|to-?do\b(?<!to do)|to try\b"
    r"|(?:future|other|untested) ideas|for later"
    r"|examples?\b|red flags|signs\b|(?:watch|look)(?: out)? for\W*$|\(old\))"
)
_VERDICT = re.compile(
    r"(?i)(?:[(=:→–—]|->|<-| -) *(?:no|nope|never|don['’]?t|avoid|bad|wrong|old|(?:a )?mistake)"
    r"(?: (?:idea|move|plan|do (?:this|that|it)|this))?[).!\s]*$"
)
_FILLER = re.compile(r"^\W+|[^\w'’]+$")


def mood_of(heading: str) -> Mood:
    words = _FILLER.sub("", heading)
    if _NEUTRAL.search(words):
        return Mood.ORDER
    if FORBIDS.fullmatch(words.rpartition(", ")[2]) or FORBIDS.fullmatch(words):
        return Mood.FORBIDDEN
    if CONDITION.match(words):
        is_negative = re.search(
            rf"(?i)(?:,|\bI|you) {_NEVER}(?: \w+)?$|(?<!they ){_NEVER}$|avoid|mistake|not to", words
        )
        return Mood.DOUBTFUL if is_negative or CROSS.search(heading) else Mood.ORDER
    if _ASIDE.search(heading):
        return Mood.ASIDE
    return Mood.DOUBTFUL if _NEGATIVE.search(words) or CROSS.search(heading) else Mood.ORDER


def is_a_maxim(lead: str) -> bool:
    """Return whether a lead names what it forbids, as "Don't be greedy:" does."""
    return mood_of(lead) == Mood.DOUBTFUL and bool(_MAXIM.fullmatch(lead))


def mood_of_marks(marker: str, text: str) -> Mood:
    """Return what a paragraph's own marks say of it: "❌ Walk away", "Walk away (bad)"."""
    whole = marker + text
    if _VERDICT.search(text[-40:]):
        return Mood.DOUBTFUL
    if not (CROSS.search(whole) or re.search(r"(?<![\w\[])[xX][:\s]", marker)):
        return Mood.ORDER
    is_mixed = TICK.search(whole) or CROSS.search(_FILLER.sub("", text))
    return Mood.DOUBTFUL if is_mixed else Mood.FORBIDDEN


def conditions_in(heading: str) -> str:
    """Return the words of a heading that may limit its lines: "As the Mole" of "..., never:"."""
    if _SECTION.fullmatch(heading):
        return ""
    if _THE_END.fullmatch(heading):
        return "Late game"
    if (times := _TIMES.search(heading)) and re.match(r"(?i)(?:phase|stage|step) ", heading):
        return times[0]
    before, _, last = _FILLER.sub("", heading).rpartition(", ")
    return before if FORBIDS.fullmatch(last) else heading
