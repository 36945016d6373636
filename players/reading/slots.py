"""The numbers, names and quoted lines in a sentence. The reader copies them, and never guesses."""

import re

from players.house import PERSONAS

QUOTED = re.compile(r"[\"“„]([^\"“”\n]+)[\"”“]|(?<!\w)['‘]((?:[^'‘’\n]|\b['’]\b)+)['’](?!\w)")

_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_PLACES = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {word: n for n, word in enumerate(_COUNTS.split())} | {
    **dict.fromkeys(("twice", "double", "doubles", "doubled", "couple"), 2),
    **dict.fromkeys(("thrice", "triple", "triples", "tripled", "few"), 3),
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
    "hundred": 100,
}
# Used only where there is no plain number: "the first 3 rounds" is 3.
_IMPLIED = {word: n for n, word in enumerate(_PLACES.split())} | {
    **dict.fromkeys(("start", "starting", "begin", "beginning", "open", "opening"), 1),
    **dict.fromkeys(("kick", "outset"), 1),
    **dict.fromkeys(("single", "point"), 1),
    "nothing": 0,
    "half": 5,
}
_OUT_OF_TEN = re.compile(r"(?:/|\bout of )\s*(?:10|ten)\b")
# Any digits that are left in these would be a different number: -3, .5, 6,5, 60%, 6², 6½.
_NO_NUMBER = re.compile(r"(?<!\w)[-−–.]\d|\d,\d|%|per ?cent|\d{5}|[²³¹½¼¾]")
_HOUSE = {name.casefold(): name for name in PERSONAS}
HOUSE_NAME = re.compile(rf"\b(?:{'|'.join(PERSONAS)})\b", re.IGNORECASE | re.ASCII)


def numbers_in(words: str) -> list[float]:
    text = _OUT_OF_TEN.sub("", words.casefold())
    if _NO_NUMBER.search(text):
        return []
    tokens = re.findall(r"[0-9]+(?:\.[0-9]+)?|[^\W\d_]+", text)
    plain = [_NUMBERS.get(t) if t.isalpha() else float(t) for t in tokens if t.isascii()]
    found = [float(number) for number in plain if number is not None]
    places = [_IMPLIED[token] for token in tokens if token in _IMPLIED]
    is_a_range = "and" in tokens or {"from", "to"} <= set(tokens)
    # "The second point" and "half a point" have one number each, and it comes first.
    return found or [float(number) for number in places[: 2 if is_a_range else 1]]


def name_in(words: str) -> str:
    """Return the player's name in these words, if it has a capital or is a house agent's."""
    name = re.sub(r"['’]s$", "", words.strip(" ,.;:!"))
    return _HOUSE.get(name.casefold(), name if name[:1].isupper() else "")


def quotation_in(sentence: str) -> str:
    found = [double or single for double, single in QUOTED.findall(sentence)]
    return found[0].strip() if len(found) == 1 else ""
