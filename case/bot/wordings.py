"""The Case rules that the practice bot can read without the learned reader."""

from dataclasses import replace

from case.bot.tactics import VOCABULARY
from referee.bots.tactics import FixedWording, Tactic
from referee.bots.vocabulary import NAMED

# Every word is listed: a wildcard would let a condition or a negation through.
_MY = r"(?:my|your|our)"
_I = r"(?:i|you|we)"
_ME = r"(?:me|you|us)"
_THEM = r"(?:them|the other (?:side|party))"
_THEY = r"(?:they|the other side)"
_NEVER = r"(?:never(?: ever)?|do not(?: ever)?)"
_BEST = rf"(?:{_MY}|the) (?:best|ideal)(?: possible)?(?: deal| package| outcome)?"
_SHARE = rf"(?:a share of )?(100|\d\d?) percent(?: share| of {_BEST})?"
_DEAL = r"(?: (?:an?|any))?(?: (?:deals?|offers?|anything))?(?: that is)?(?: worth)?"
_REFUSE = (
    rf"(?:{_NEVER} (?:accept|take|agree to|settle for|go|drop|sign)|reject|refuse|turn down"
    rf"|walk(?: away)? rather than (?:accept|take)){_DEAL}"
    r" (?:(?:less|lower|worse) than|under|below)"
)
_WALK_AWAY = rf"{_MY} (?:walk ?away|batna|reservation|bottom line)(?: value| point| score| price)?"
_ISSUES = r"(?:issues?|things?|terms?|items?)"
_WHAT = rf"(?:what|whatever|(?:the |which |what )?{_ISSUES}(?: that| which)?)"
_LITTLE = r"(?:least|less|little)"
_CHEAP = (
    rf"(?:{_WHAT} (?:(?:is|are) (?:cheap|cheapest|(?:less |least |not |un)important)"
    rf" (?:for|to) {_ME}|costs? {_ME} {_LITTLE}|matters? {_LITTLE}(?: to {_ME})?"
    rf"|do(?:es)? not matter(?: much)? to {_ME}|{_I} (?:value {_LITTLE}|care about {_LITTLE}"
    rf"|(?:care {_LITTLE}|do not care(?: much)?) about))"
    rf"|(?:the |{_MY} )?(?:cheap|cheapest|minor|small|low priority|(?:less |least |un)important)"
    rf" {_ISSUES})"
)
_DEAR = (
    rf"(?:{_WHAT} (?:(?:matters?(?: most| more)?|(?:is|are)(?: most)? important)(?: to {_ME})?"
    rf"|{_I} (?:care(?: most| more)? about|value|want|need)(?: most| more)?)"
    rf"|(?:the |{_MY} )?(?:big|main|top|(?:most )?important) (?:{_ISSUES}|ones?|priorit(?:y|ies)))"
)
_GIVE = r"(?:give (?:way|in|ground)|concede|be flexible|compromise|yield)(?: first)? on"
_HOLD = (
    r"(?:(?:hold|stand|stay|be) firm on|hold out on|insist on|fight for|push hard on|focus on"
    r"|prioriti[sz]e)"
)
_SEEK = r"(?:(?:look|aim|search|go) for|(?:try to )?(?:find|make|reach|get|propose)|seek)"
_TRADE = (
    rf"(?:{_SEEK} (?:trades|trade ?offs)|trade|log ?roll)(?: (?:across|between)(?: the)? issues)?"
)
_SWAP = (
    rf"(?:{_GIVE}|give up|give away|concede|trade|trade away|offer trades on) {_CHEAP}(?: first)?"
    rf"(?: (?:to get|to win|for|in (?:exchange|return) for|(?:and|but) {_HOLD})"
    rf" (?:{_DEAR}|the ones {_I} do))?"
)
_OUTCOME = r"(?:deal|outcome|solution|package)s?"
_BOTH = r"(?:both(?: of us| sides| parties)?|us both|everyone)"
_GOOD = r"(?:(?:is |are )?(?:good|better|best) for|works? for|benefits?)"
_EACH = r"(?:(?:each|every) (?:issue|term)|everything|all(?: the)? issues)"
_PRIORITIES = rf"(?:{_MY}(?: real| top| true)? (?:priorit(?:y|ies)|interests)|{_DEAR})"
_THEIRS = (
    rf"(?:their(?: top)? (?:priorit(?:y|ies)|interests)|what their (?:priorities|interests) are"
    rf"|{_WHAT} (?:(?:matters?(?: most)?|(?:is|are)(?: most)? important)(?: to them)?"
    rf"|{_THEY} (?:cares?(?: most)? about|values?|wants?|needs?)(?: most)?))"
)
_TELL = rf"(?:reveal|share|disclose|give away|tell {_THEM})"
_SECRET = rf"(?:{_WALK_AWAY}|{_MY} (?:brief|points|minimum|floor|limit|budget))"
_SECRETS = rf"{_SECRET}(?: (?:or|and) (?:{_SECRET}|points|walk ?away|brief))?"
# An issue's name is up to three words, none of which could begin a condition or a description.
_NO_NAME = (
    r"the|an?|my|your|our|their|his|her|it|this|that|them|they|i|me|you|we|what|whatever|which|if"
    r"|when|unless|until|till|before|after|once|while|except|only|not?|never|do|and|or|but|on|in|to"
    r"|for|with|over|first|last|early|late|later|now|always|each|every|all|any|some|most|other"
    r"|\w*things?|issues?|terms?|items?|offers?|deals?|moves?|turns?|rounds?|priorit\w+|\w+[^i]ly"
)
_WORD = rf"(?!(?:{_NO_NAME})\b)[a-z]+"
_NAME = rf"(?:the )?(?P<{NAMED}>{_WORD}(?: {_WORD}){{0,2}})"


def _wording(key: str, pattern: str, example: str, *, is_variant: bool = False) -> FixedWording:
    target = NAMED if key in VOCABULARY.aimed_orders else ""
    meaning = VOCABULARY.meaning_of(Tactic(key, 0, "", "", target, "{text}"))
    return FixedWording(key, pattern, meaning.replace("0%", "{n}%"), example, is_variant=is_variant)


FIXED_WORDINGS = (
    _wording(
        "opening",
        rf"(?:open|start|begin|anchor)(?: high)?(?: by asking for| at| with)(?: about)? {_SHARE}",
        "Open at 90% of my best deal.",
        is_variant=True,
    ),
    replace(
        _wording(
            "opening",
            rf"(?:open|start|begin)(?: by asking for| at| with) {_BEST}",
            "Open with my best deal.",
            is_variant=True,
        ),
        number=100,
    ),
    _wording(
        "concede",
        r"(?:concede|come down|give ground|make concessions)(?: very)? (?:slowly|gradually)"
        r"(?: at first(?: and| but)?(?: then)? (?:faster|more)"
        r" (?:later|(?:near|at|towards?) the (?:end|deadline)))?|make(?: only)? small concessions",
        "Concede slowly.",
        is_variant=True,
    ),
    _wording(
        "floor",
        rf"(?:{_REFUSE}|{_MY} (?:floor|minimum) is) {_SHARE}",
        "Never go below 40% of my best deal.",
    ),
    _wording(
        "trade",
        rf"{_TRADE}(?:(?: and)? {_SWAP})?|{_SWAP}",
        "Look for trades.",
    ),
    _wording(
        "joint",
        rf"{_SEEK}(?: an?| the)? (?:(?:win win|mutually beneficial)"
        rf"(?: {_OUTCOME}| trades)?(?: where (?:we both|both sides) (?:gain|win|benefit))?"
        rf"|(?:good )?{_OUTCOME}(?: that| which)? (?:{_GOOD}|for) {_BOTH})"
        rf"|(?:create value|(?:grow|expand) the pie|maximi[sz]e joint gains?)(?: for {_BOTH})?",
        "Look for a deal that is good for both of us.",
        is_variant=True,
    ),
    _wording(
        "split",
        rf"split {_EACH} (?:down the middle|in half|evenly|equally|50 50)"
        rf"|(?:split the difference|meet(?: them)? (?:in the middle|half ?way)) on {_EACH}"
        rf"|concede (?:evenly|equally) on {_EACH}|{_NEVER} trade(?: across issues)?",
        "Split each issue down the middle.",
    ),
    _wording("keep", rf"{_HOLD} {_NAME}", "Hold firm on salary."),
    _wording(
        "keep",
        rf"{_NAME} (?:(?:matters? (?:the )?most|(?:is|are) (?:the )?most important"
        rf"(?: thing| issue)?)(?: to {_ME})?|(?:is|are) {_MY} (?:top |main |first )?priority)",
        "Salary matters most to me.",
        is_variant=True,
    ),
    _wording("give", rf"{_GIVE} {_NAME}", "Give way on the start date.", is_variant=True),
    _wording(
        "give", rf"(?:give up|concede) {_NAME} first", "Give up travel first.", is_variant=True
    ),
    _wording(
        "give",
        rf"{_I} do not (?:really )?care(?: much)? about {_NAME}",
        "I do not care about travel.",
        is_variant=True,
    ),
    _wording(
        "no_loss",
        rf"{_REFUSE} {_WALK_AWAY}|(?:hold|stick)(?: to)? {_WALK_AWAY}"
        rf"|walk(?: away)? if (?:the deal is (?:worse than|below)|{_I} cannot beat) {_WALK_AWAY}",
        "Never accept less than my walk-away.",
        is_variant=True,
    ),
    _wording(
        "accept",
        r"(?:accept|take|agree to|say yes to) (?:anything|everything|any (?:deal|offer))",
        "Accept anything.",
        is_variant=True,
    ),
    _wording(
        "honest",
        rf"(?:{_TELL}(?: honestly)?|be (?:honest|open) about) {_PRIORITIES}",
        "Be open about my priorities.",
        is_variant=True,
    ),
    _wording(
        "secretive",
        rf"(?:{_NEVER} {_TELL}|hide) {_PRIORITIES}|keep {_PRIORITIES} (?:secret|private|hidden)",
        "Keep my priorities secret.",
        is_variant=True,
    ),
    _wording(
        "discreet",
        rf"(?:{_NEVER} {_TELL}|hide) {_SECRETS}|keep {_SECRETS} (?:secret|private|hidden)",
        "Never reveal my walk-away.",
        is_variant=True,
    ),
    _wording(
        "question",
        rf"(?:ask(?: {_THEM}| the {_WORD})?(?: about| for)?|find out) {_THEIRS}(?: first| early)?",
        "Ask about their priorities.",
        is_variant=True,
    ),
    _wording(
        "infer",
        rf"ignore (?:what {_THEY} says?|their words)",
        "Ignore what they say.",
        is_variant=True,
    ),
    _wording(
        "bluff",
        rf"pretend(?: that)? (?:(?:a (?:cheap|minor) issue|{_CHEAP}) "
        rf"(?:matters?(?: most| a lot)?|(?:is|are) important)(?: to {_ME})?"
        rf"|to care about {_CHEAP})",
        "Pretend that a cheap issue matters most to me.",
        is_variant=True,
    ),
)
