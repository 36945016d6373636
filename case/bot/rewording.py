"""A Case playbook's sentence, in the words that the reader learned from Deal.

Deal counts in points, and Case in shares. So "40% of my best deal" is shown as "40 points", and a
sentence with any other amount is not shown at all.
"""

import re

_BEST = (
    r" of (?:my|your|our|the) (?:best(?: possible)?|ideal|max(?:imum)?)"
    r"(?: (?:deal|package|outcome|score))?"
)
_SHARE = re.compile(
    rf"(?i)(?:a share of )?(?<![\w.,$£€−–+-])(100|\d\d?) ?(?:%|per ?cent\b)(?:{_BEST}| share)?"
)
_HALF = re.compile(rf"(?i)\bhalf(?={_BEST})")
_QUOTATION = re.compile(r"[\"“„][^\"“”]+[\"”“]")
_TIME = re.compile(
    r"(?i)\b(?:move|turn|round|rule|step|phase)s? \d\d?(?: (?:to|and) \d\d?)?\b"
    r"|\b\d\d?(?:st|nd|rd|th)? (?:move|turn|round|offer|time)s?\b"
)
_FAULTS = (
    # An amount that is no share, and a percentage of something else.
    r"[\d$£€%]|\b(?:points?|pts|dollars?|bucks|pounds?|euros?|hundred|thousand|grand|half of)\b",
    r"SHARE (?:of|off|above|below|over|under|more|less|higher|lower|extra|raise|discount)\b",
    r"\b(?:offer|offering|give|giving|leave|leaving) (?:them|him|her) SHARE",
    r"(?:^|\b(?:by|to|and|then|i) )offer(?:ing)? SHARE",
    # An order about one issue, or for one role, would be followed for all.
    r"\b(?:on|about|regarding|over|concerning) (?!(?:(?:the|my|your|their|our|an?) )?"
    r"(?:SHARE|TIME|first|second|third|fourth|fifth|last|final|opening|move|turn|round|table"
    r"|each|every|what|which|how|it|values|priorities|walk|anything)\b)\w",
    r"\b(?:salary|pay|price|bonus|wages?|rent|costs?|money|cash|dates?|days?|weeks?|years?"
    r"|signing|fees?"
    r"|holidays?|vacation|deliver\w+|contract|location|budget|team|training|books?|hats?|balls?"
    r"|buyer|seller|candidate|employer|recruiter|supplier|landlord|tenant)\b",
    r"^as (?:the|an?) ",
    r"^(?:always )?(?:accept|take) (?:(?:the|an?|any|their|more) )?(?!(?:it|\w+thing|deals?|offers?"
    r"|proposals?|SHARE|\w+ly|early|late)\b)\w+\W*$",
    r"\b(?:an?|the) (?:earl(?:y|ier)|later?) (?!game|move|turn|round|offer|stage)",
    r"\bgive up (?:an?|the|my|your) (?!issue|item|thing|one)",
    # Deal has no word for these orders, so they would be passed over.
    r"\b(?:(?:for|make|find|then|and|to) trades?|win.win|for both)\b",
    # The bot talks only of which issues matter.
    r"^(?=.*\b(?:tell|reveal|share|say|disclose|pretend|lie|bluff|claim|hide|secret|mention|ask"
    r"|honest|exaggerate)\b).*\b(?:batna|alternatives?|(?:other|another|better|competing) offers?"
    r"|(?:my|your|their) (?:walk.?away|minimum|floor|limit|bottom line|reservation|brief))\b",
)
_FAULT = re.compile("|".join(_FAULTS), re.IGNORECASE)
_AMOUNT = re.compile(r"(\d+)(?:%| points)")
_AMOUNTS = ("opening", "ask", "pace", "floor", "soft_floor", "content", "offer")
# An organiser may call an issue anything, so these are the words of headings that name none.
_SECTION = re.compile(
    r"(?i)\b(?:open\w*|begin\w*|middle|mid|clos\w+|end\w*|final\w*|first|last|early|later?|then"
    r"|\w*game|moves?|turns?|rounds?|steps?|phase|stage|part|general|overall|basics|rules?|plan"
    r"|playbook|strateg\w+|tactics?|approach|style|tone|persona\w*|mindset|attitude|goals?|aims?"
    r"|objectives?|priorit\w+|principles?|guidelines?|instructions?|notes?|tips?|summary|remember"
    r"|reminders?|important|always|never|not?|do|dos|don|avoid|instead|be|stay|if|when|negotiat\w+"
    r"|bargain\w*|offers?|\w*propos\w+|counter\w*|anchor\w*|conce[ds]\w+|trad\w+|ask\w*|accept\w*"
    r"|walk\w*|batna|floor|minimum|target|limits?|lines?|deals?|issues|talk\w*|listen\w*"
    r"|communicat\w+|information|questions?|bluff\w*|honesty|trust|threats?|secrets?|say|wrote"
    r"|creat\w+|patience|hardball)\b"
)
_NAME = re.compile(r"\W*[^\W\d]+(?:[ '’/&-]+[^\W\d]+){0,2}\W*")


def reword(sentence: str) -> str:
    sentence = _HALF.sub("50%", sentence)
    label, *rest = re.split(r":| [-–—] ", sentence, maxsplit=1)
    if _FAULT.search(_bare(sentence)) or (any(rest) and is_topic(label)):
        return ""
    return _SHARE.sub(r"\1 points", sentence)


def is_topic(heading: str) -> bool:
    return bool(_NAME.fullmatch(heading)) and not _SECTION.search(heading)


def advice(sentence: str) -> str:
    if not re.search(r"\d", _bare(sentence)):
        return ""
    return "The bots count only in shares, such as “40% of my best deal”."


def _bare(sentence: str) -> str:
    return _TIME.sub("TIME", _SHARE.sub("SHARE", _QUOTATION.sub("", sentence)))


def figures(label: str, words: str) -> str:
    """Keep a count of moves from being taken for a share, and a share for a count."""
    if label.rstrip("<=>.") in _AMOUNTS:
        return " ".join(_AMOUNT.findall(words))
    return _AMOUNT.sub("", words)
