"""Street addresses: a house number with a named street, or a post office box."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

_STREET = "street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|crescent|terrace|parkway|highway"
_EVERYDAY_STREET = "drive|dr|court|ct|place|close|way|square|circle|gardens|grove|row|mews|trail"
_NOT_A_STREET_NAME = (
    "a|an|the|and|or|but|then|of|in|on|at|to|for|from|with|by|if|is|are|was|that|this|so|not"
    "|my|your|his|her|their|our|its|you|they|we|i|it|them|each|any|no|down|up|way|more|other"
    "|(?:point|pt|turn|round|day|night|vote|player|seat|book|hat|ball|item|coin|time|year|mile)s?"
)
_ADDRESS = re.compile(
    rf"(?<![\w.-])(?P<house>\d{{1,5}}[a-z]?),? "
    rf"(?P<name>(?:(?!(?:{_NOT_A_STREET_NAME}) )"
    rf"(?:[a-z][a-z'-]{{1,24}}+|[nsew]\.?|st\.|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}})"
    rf"(?:(?P<street>{_STREET})|(?P<everyday>{_EVERYDAY_STREET}))(?![\w-])"
    r"(?P<flat>\.?,? (?:apt|apartment|flat|suite|unit)\.? ?#?\d{1,4}[a-z]?\b)?"
    r"(?P<postcode>(?:,? [a-z]{2,20}+){0,4}?,? "
    r"(?:[a-z]{2} \d{5}|[a-z]{1,2}\d[a-z\d]? \d[a-z]{2})\b)?"
)
_OTHER_FORMS = re.compile(
    r"\b(?:p\.? ?o\.? box \d{1,6}"
    r"|[a-z]{3,24}(?:strasse|straat|gasse) \d{1,4}[a-z]?"
    r"|(?:calle|avenida|rua|piazza) (?:[a-z]{2,24}+,? ){1,3}\d{1,4}"
    r"|\d{1,4},? rue (?:d[eu]s? |l[ae] ){1,2}[a-z'-]{3,24})\b"
)
_CUE_REACH = 24
_COUNTED_THING = re.compile(r"\b(?:seat|player|agent|turn|round|day|night|step|rule|top) $")
_FLAT_BEFORE = re.compile(r"\b(?:apt|apartment|flat)\.? \d{1,4}[a-z]?, $")
_DESTINATION = re.compile(r"\b(?:at|to|address|address is|lives? (?:on|in)):? $")
_FICTIONAL = (
    "221b baker st",
    "4 privet drive",
    "12 grimmauld place",
    "742 evergreen terrace",
    "123 sesame st",
    "21 jump st",
)


def find_addresses(source: Normalised) -> Iterator[Span]:
    for match in _ADDRESS.finditer(source.lower):
        if _is_address(match, source):
            yield source.original_span(*match.span())
    for match in _OTHER_FORMS.finditer(source.lower):
        yield source.original_span(*match.span())


def _is_address(match: re.Match[str], source: Normalised) -> bool:
    before = source.lower[max(0, match.start() - _CUE_REACH) : match.start()]
    if match[0].startswith(_FICTIONAL) or _COUNTED_THING.search(before):
        return False
    if match["flat"] or match["postcode"] or _FLAT_BEFORE.search(before):
        return True
    name = source.text[slice(*match.span("name"))]
    capitalised = not any(word[0].islower() for word in name.split())
    destination = bool(_DESTINATION.search(before))
    if match["street"]:
        return capitalised or destination or (len(match["house"]) > 1 and len(name.split()) == 1)
    # "Drive", "close" and "way" are everyday words, so they need more evidence.
    titled = capitalised and source.text[slice(*match.span("everyday"))].istitle()
    return titled and (destination or len(match["house"]) > 1)
