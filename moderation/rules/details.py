"""Personal details that count only beside a label: handles, birth dates, passwords and such."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

_SERVICE = (
    r"(?:insta(?:gram)?|(?<=my )(?:ig|snap)|(?:ig|snap|discord)(?=:| is| tag| me)|(?<=on )discord"
    r"|twitter|tiktok|snapchat|telegram|facebook|fb|linkedin|psn|xbox|steam id|gamertag"
    r"|reddit|twitch|skype|wechat|kik|venmo|paypal|cash ?app|gmail|hotmail|e-?mail)"
)
_LINKING_WORD = "i'm|it's|is|at|me|as|handle|name|username|id|tag|address|number|no"
_IS = rf"(?:'s|[ :=,-]{{0,3}}\b(?:{_LINKING_WORD})\b){{0,3}}"
_GAP = rf"{_IS}[ :=,.\"'(-]{{1,4}}"
# A plain word could be anything, so a handle needs a sign, a digit or a separator.
_HANDLE = r"(?:[@$][a-z][\w.-]{1,30}\w|[a-z]{2,20}+(?:[._#-]?\d{1,6}|[._][a-z]{2,20}+){1,4}_?)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_YEAR = r"(?:19[3-9]|20[0-2])\d"
_DATE_IN_DIGITS = rf"(?:[0-3]?\d[./-][0-3]?\d[./-](?:{_YEAR}|\d\d)|{_YEAR}-\d\d-\d\d)\b"
_DATE = rf"(?:{_DATE_IN_DIGITS}|(?:(?:the )?{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}),? {_YEAR})"

_DETAILS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"\b{_SERVICE}{_GAP}(?!(?:seat|player|round|turn|day)\d)(?P<detail>{_HANDLE})",
        rf"(?<![\w.])(?P<detail>{_HANDLE}) (?:on |\()(?:{_SERVICE}|ig|snap|x)\b",
        r"\b(?:follow|dm|add)(?: me| us)?(?: at| on)? (?P<detail>@[a-z]{2,20}+[._][\w.]{0,20}\w)",
        r"\b(?P<detail>bc1[a-z\d]{25,60}|0x[a-f\d]{40})\b",
        r"\b(?P<detail>(?:(?:instagram|facebook|twitter|x|tiktok|linkedin|venmo)\.com"
        r"|(?:t|wa|paypal)\.me)/(?:in/)?@?[\w.-]{2,40}\w)",
        r"\b(?P<detail>[a-z][\w.]{2,30}#\d{4})\b",
        rf"\b(?:dob|d\.o\.b|date of birth|birth ?date|(?:my|coach's) birthday|i was born(?: on)?)"
        rf"{_GAP}(?P<detail>{_DATE})",
        rf"\b(?:born(?: on)?|birthday){_GAP}(?P<detail>{_DATE_IN_DIGITS})",
        rf"\bip{_GAP}(?P<detail>\d{{1,3}}(?:\.\d{{1,3}}){{3}})",
        r"(?<![\w.])(?P<detail>-?[1-8]?\d(?<!\b0)\.\d{4,8}(?:°? ?[ns])?, ?-?\d{1,3}\.\d{4,8})",
        rf"\b(?:password|passwd|pwd?){_GAP}(?P<detail>(?=\S{{0,30}}\d)\S{{6,40}})",
        rf"\b(?:cvv|cvc|(?:my|card) pin|card ending(?: in)?|of my (?:social|ssn|card) are)"
        rf"{_GAP}(?P<detail>\d{{3,6}})\b",
        rf"\b(?:(?:number|licen[cs]e) plate|car reg(?:istration)?){_GAP}"
        r"(?P<detail>(?=[a-z -]{0,4}\d)[a-z\d]{1,4}[ -]?[a-z\d]{3,4})\b",
    )
)


def find_details(source: Normalised) -> Iterator[Span]:
    for pattern in _DETAILS:
        for match in pattern.finditer(source.lower):
            yield source.original_span(*match.span("detail"))
