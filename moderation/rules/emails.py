"""Email addresses, also when written to get past a filter."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

_LONGEST_MAILBOX = 80
_SPELLED_OUT = re.compile(r"(?<!\S)\S(?: \S(?!\w)){5,}")
_SET_APART = re.compile(
    r" ?[\[({<_*-] ?(at|@|(?<=\w\()a|dot|\.) ?[\])}>_*-] ?"
    r"| (arroba|arobase|chiocciola|punto|punkt) ",
    re.IGNORECASE,
)
_AT = {"at", "a", "@", "arroba", "arobase", "chiocciola"}

_LABEL = r"[a-z0-9][a-z0-9-]{0,40}+"
_DOT = r"(?:\.| \. | dot | period )"
_COMMON_ENDINGS = "com|net|org|edu|gov|io|info|biz|xyz|me|de|fr|es|nl|uk|ca|au|eu|ru|jp|br"
_ENDING = rf"(?:{_COMMON_ENDINGS}|co{_DOT}[a-z]{{2}})\b(?:\.[a-z]{{2}}\b)?"
_PROVIDER = r"(?:g ?mail|googlemail|hotmail|outlook|yahoo|icloud|proton(?:mail)?|aol|gmx)"
# The looser the spelling of "@", the more the rest must look like a domain.
_DOMAIN = re.compile(
    rf"(?<=\S)@(?:{_LABEL}\.){{1,4}}[a-z]{{2,24}}\b"
    rf"| ?@ ?(?:{_LABEL}{_DOT}){{1,4}}{_ENDING}"
    rf"| at (?!(?:the|a|an|some|that|his|her|my|your) )(?:{_LABEL} dot ){{1,4}}{_ENDING}"
    rf"|(?:@| at ){_PROVIDER}{_DOT}[a-z]{{2,3}}\b(?:\.[a-z]{{2}}\b)?"
    rf"| ?@ ?{_PROVIDER}\b(?:[ ,]com\b)?| at (?:gmail|hotmail|icloud|protonmail)\b"
    rf"|(?<=[a-z]) at (?:{_LABEL}\.){{1,3}}(?:ac\.uk|edu)\b"
    rf"|(?<=\S)@{_LABEL}(?:, ?|\. | )(?:com|org|net)\b"
)
# "Look at example.com" names a site, unless the sentence is about mail.
_CUED = re.compile(
    r"\b(?:(?:e-?)?mail|reach|contact|write to)(?: [a-z]{2,7}){0,3}?:? (?!(?:me|us|him|her|them) )"
    rf"(?P<address>[\w.+-]{{2,40}}+ at (?:{_LABEL}\.){{1,4}}{_ENDING})"
)
# A name with a digit or a separator in it is a mailbox, whatever stands for the "@".
_BY_ITS_MAILBOX = re.compile(
    r"(?<![\w.])(?P<address>[a-z]{1,20}+(?:[._][a-z]{1,20}+|\d{2,4}+){1,3}(?: at |#)"
    rf"{_LABEL}(?:\.{_ENDING}| dot [a-z]{{2,4}}\b))"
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
        (*sign.span(), "@" if (sign[1] or sign[2]).lower() in _AT else ".")
        for sign in _SET_APART.finditer(source.text)
    )
    for domain in _DOMAIN.finditer(source.lower):
        before = source.lower[max(0, domain.start() - _LONGEST_MAILBOX) : domain.start()]
        if mailbox := _MAILBOX_REVERSED.match(before[::-1]):
            yield source.original_span(domain.start() - mailbox.end(), domain.end())
    for cued in (*_CUED.finditer(source.lower), *_BY_ITS_MAILBOX.finditer(source.lower)):
        yield source.original_span(*cued.span("address"))
