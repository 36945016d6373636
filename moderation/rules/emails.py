"""Email addresses, also when written to get past a filter."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

_LONGEST_MAILBOX = 80
_SPELLED_OUT = re.compile(r"(?<!\S)\S(?: \S(?!\w)){5,}")
_BRACKETED = re.compile(r" ?[\[({<] ?(at|@|dot|\.) ?[\])}>] ?", re.IGNORECASE)

_LABEL = r"[a-z0-9][a-z0-9-]{0,40}+"
_DOT = r"(?:\.| \. | dot )"
_ENDING = rf"(?:com|net|org|edu|gov|io|co{_DOT}[a-z]{{2}})\b(?:\.[a-z]{{2}}\b)?"
_PROVIDER = r"(?:gmail|googlemail|hotmail|outlook|yahoo|icloud|proton(?:mail)?|aol|gmx)"
# The looser the spelling of "@", the more the rest must look like a domain.
_DOMAIN = re.compile(
    rf"(?<=\S)@(?:{_LABEL}\.){{1,4}}[a-z]{{2,24}}\b"
    rf"| ?@ ?(?:{_LABEL}{_DOT}){{1,4}}{_ENDING}"
    rf"| at (?!(?:the|a|an|some|that|his|her|my|your) )(?:{_LABEL} dot ){{1,4}}{_ENDING}"
    rf"|(?:@| at ){_PROVIDER}{_DOT}[a-z]{{2,3}}\b(?:\.[a-z]{{2}}\b)?"
    rf"|@{_PROVIDER}\b"
)
# "Look at example.com" names a site, unless the sentence is about mail.
_CUED = re.compile(
    rf"\b(?:e-?)?mail(?: [a-z]{{2,7}}){{0,3}}?:? (?!(?:me|us|him|her|them) )"
    rf"(?P<address>[\w.+-]{{2,40}}+ at (?:{_LABEL}\.){{1,4}}{_ENDING})"
)
# Read backwards from the "@", where the mailbox is known to end; hence "tod".
_MAILBOX_REVERSED = re.compile(r"[\w.%+-]+(?: (?:tod|erocsrednu) [\w.%+-]+)*")


def find_emails(source: Normalised) -> Iterator[Span]:
    source = source.rewrite(
        (space, space + 1, "")
        for run in _SPELLED_OUT.finditer(source.text)
        if "@" in run[0]
        for space in range(run.start() + 1, run.end(), 2)
    )
    source = source.rewrite(
        (*sign.span(), "@" if sign[1].lower() in {"at", "@"} else ".")
        for sign in _BRACKETED.finditer(source.text)
    )
    for domain in _DOMAIN.finditer(source.lower):
        before = source.lower[max(0, domain.start() - _LONGEST_MAILBOX) : domain.start()]
        if mailbox := _MAILBOX_REVERSED.match(before[::-1]):
            yield source.original_span(domain.start() - mailbox.end(), domain.end())
    for cued in _CUED.finditer(source.lower):
        yield source.original_span(*cued.span("address"))
