"""Street addresses: a house number with a named street, a postcode, or a post office box."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

_STREET = "street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|crescent|terrace|parkway|highway"
_EVERYDAY_STREET = (
    "drive|dr|court|ct|place|close|way|square|circle|gardens|grove|row|mews|trail"
    "|loop|rise|walk|hill|green|park|view|heights|plaza|alley|quay|parade|pike|pl|cir|hwy|pkwy|marg"
)
_NOT_A_STREET_NAME = (
    "a|an|the|and|or|but|then|of|in|on|at|to|for|from|with|by|if|is|are|was|that|this|so|not"
    "|my|your|his|her|their|our|its|you|they|we|i|it|them|each|any|no|down|up|way|more|other"
    "|(?:point|pt|turn|round|day|night|vote|player|seat|book|hat|ball|item|coin|time|year|mile)s?"
)
_ADDRESS = re.compile(
    rf"(?<![\w.-])(?P<house>\d{{1,5}}[a-z]?),? (?:(?<=\d )on (?=\w+ (?:{_STREET})))?"
    rf"(?P<name>(?:(?!(?:{_NOT_A_STREET_NAME}) )"
    rf"(?:[a-z][a-z'-]{{1,24}}+|[nsew]\.?|st\.|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}})"
    rf"(?:(?P<street>{_STREET})|(?P<everyday>{_EVERYDAY_STREET}))(?![\w-])"
    r"(?P<flat>\.?,? (?:apt|apartment|flat|suite|unit)\.? ?#?\d{1,4}[a-z]?\b)?"
    r"(?P<postcode>(?:,? [a-z]{2,20}+){0,4}?,? "
    r"(?:[a-z]{2} \d{5}|[a-z]{1,2}\d[a-z\d]? \d[a-z]{2})\b)?"
)
_NUMBER = r"\d{1,4}[a-z]?(?:/\d{1,3})?\b"
_OTHER_FORMS = re.compile(
    r"\b(?:p\.? ?o\.? box \d{1,6}"
    # The kind of street ends its name,
    r"|(?:[a-z-]{3,24} ?(?:strasse|str\.)|[a-z]{3,24}(?:straat|gasse|weg|platz|allee|laan|gracht"
    rf"|plein|gatan|vagen|veien|vej|katu)) ?{_NUMBER}"
    # or opens it, with the number last
    r"|(?:calle|avenida|avda\.|carrer|paseo|rua|piazza|viale|ul\.|ulica|jalan)"
    rf" (?:[a-z]{{2,24}}+,? ){{1,4}}(?:no?\.? ?)?{_NUMBER}"
    # or first.
    r"|\d{1,4}(?: ?bis)?,? (?:rue|chemin|impasse|allee|quai"
    r"|(?:avenue|boulevard|place)(?= d[eu']))"
    r" (?:d[eu]s? |l[ae] ){0,2}[a-z'-]{3,24}"
    r"|(?:post ?code|postal code|zip(?: code)?)(?: is|:)?"
    r" (?:\d{5}|[a-z\d]{2,4} ?\d[a-z][a-z\d])\b"
    r")|[\u4e00-\u9fff]{2,12}[路街道巷]\d{1,4}[号號]"
    r"|[市区町][\u4e00-\u9fff]{1,8}\d{1,2}(?:-|丁目)\d{1,3}(?:[-番]\d{1,3})?"
)
# These are everyday words unless they have capitals, so they are read in the text's own case.
_NAME = r"[A-Z][a-z'-]{2,24}+"
_CAPITALISED_FORMS = re.compile(
    r"\b(?:[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b|[A-Z]\d[A-Z] \d[A-Z]\d\b"
    rf"|(?!Day|Round|Turn|Seat|Night|Game){_NAME} {_NUMBER}, \d{{4,5}} (?:[A-Z]{{2}} )?{_NAME}"
    rf"|{_NAME}, [A-Z]{{2}} \d{{5}}\b"
    rf"|(?:[Vv]ia|Corso|Plaza|Av\.|C/) (?:[a-z]{{2,5}} )?(?:{_NAME},? ){{1,3}}"
    rf"{_NUMBER}(?=, [A-Z\d])"
    rf"|(?:Flat|Apt\.?|Apartment) \d{{1,4}}[A-Za-z]?(?:,? \d{{0,4}} ?{_NAME}){{2,4}}"
    rf"|(?:(?<=live at )|(?<=lives at )|(?<=address is )|(?<=[Aa]ddress: ))"
    rf"{_NUMBER}(?: {_NAME}){{1,3}}+(?=,))"
)
_CUE_REACH = 24
_COUNTED_THING = re.compile(r"\b(?:seat|player|agent|turn|round|day|night|step|rule|top) $")
_FLAT_BEFORE = re.compile(r"\b(?:apt|apartment|flat)\.? \d{1,4}[a-z]?, $")
_DESTINATION = re.compile(r"\b(?:at|to|number|address|address is|lives? (?:on|in)):? $")
_HOME = re.compile(r"\b(?:address(?: is)?|(?:i|coach|owner) lives? (?:at|on)):? $")
_FICTIONAL = (
    "221b baker st",
    "4 privet drive",
    "12 grimmauld place",
    "742 evergreen terrace",
    "123 sesame st",
    "21 jump st",
    "10 downing st",
)


def find_addresses(source: Normalised) -> Iterator[Span]:
    for match in _ADDRESS.finditer(source.lower):
        if _is_address(match, source):
            yield source.original_span(*match.span())
    for match in (*_OTHER_FORMS.finditer(source.lower), *_CAPITALISED_FORMS.finditer(source.text)):
        if not match[0].lower().startswith(_FICTIONAL):
            yield source.original_span(*match.span())


def _is_address(match: re.Match[str], source: Normalised) -> bool:
    before = source.lower[max(0, match.start() - _CUE_REACH) : match.start()]
    if match[0].startswith(_FICTIONAL) or _COUNTED_THING.search(before):
        return False
    if match["flat"] or match["postcode"] or _FLAT_BEFORE.search(before) or _HOME.search(before):
        return True
    name = source.text[slice(*match.span("name"))]
    capitalised = not any(word[0].islower() for word in name.split())
    destination = bool(_DESTINATION.search(before))
    if match["street"]:
        return capitalised or destination or (len(match["house"]) > 1 and len(name.split()) == 1)
    # "Drive", "close" and "way" are everyday words, so they need more evidence.
    titled = capitalised and source.text[slice(*match.span("everyday"))].istitle()
    is_in_a_town = destination and source.lower.startswith(", ", match.end()) and len(name) > 6
    return (titled and (destination or len(match["house"]) > 1)) or is_in_a_town
