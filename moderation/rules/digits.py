"""Digits however they are written, and how a real number differs from a list of figures."""

import re
from itertools import pairwise

from moderation.rules.normalising import Normalised

START = r"(?<![a-z\d])(?<!\d[.,-])"
END = r"(?!\d|[.,-]\d)"

_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen")
_TEENS_ON = ("fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = (
    {name: value for value, name in enumerate((*_UNITS, *_TEENS, *_TEENS_ON))}
    | {name: 10 * value for value, name in enumerate(_TENS, 2)}
    | {"oh": 0, "nought": 0}
)
_REPEATS = {None: 1, "double": 2, "triple": 3, "treble": 3}
_NAME = rf"(?:{'|'.join(_VALUES)})\b"
_SPOKEN = re.compile(
    rf"\b(?P<plus>plus )?(?:(?P<repeat>double|triple|treble) )?"
    rf"(?:(?P<tens>{'|'.join(_TENS)})[ -](?=(?:{'|'.join(_UNITS[1:])})\b))?(?P<name>{_NAME})"
    rf"(?:(?:,? |-| (?:dash|dot) )(?=(?:double |triple |treble )?{_NAME}))?"
)
_JOINING_WORD = re.compile(r"(?<=\d\d) (?:dash|dot|hyphen) (?=\d\d)")
_WITH_LETTERS = re.compile(r"\b(?=[ol]{0,3}\d)(?=\d{0,12}[ol])[\dol]{3,13}\b")
_LETTERS_AS_DIGITS = str.maketrans("ol", "01")
_ROUND = re.compile(r"\d{1,3}0+")


def in_digits(source: Normalised) -> Normalised:
    """Return the text with `double five`, `forty-two` and `O77OO` in plain digits."""
    source = source.rewrite((*name.span(), _said(name)) for name in _SPOKEN.finditer(source.lower))
    source = source.rewrite((*word.span(), "-") for word in _JOINING_WORD.finditer(source.lower))
    return source.rewrite(
        (*group.span(), group[0].translate(_LETTERS_AS_DIGITS))
        for group in _WITH_LETTERS.finditer(source.lower)
    )


def _said(number: re.Match[str]) -> str:
    value = _VALUES.get(number["tens"], 0) + _VALUES[number["name"]]
    return "+" * bool(number["plus"]) + str(value) * _REPEATS[number["repeat"]]


def digits_of(number: str) -> str:
    return re.sub(r"\D", "", number)


def is_not_round(number: str) -> bool:
    """Whether the digits are not all round figures, as lists of prices and scores are."""
    groups = re.findall(r"\d{2,}", number)
    return not groups or not all(map(_ROUND.fullmatch, groups))


def is_a_series(number: str) -> bool:
    """Whether the groups rise or fall by modest steps, as scores and offers do."""
    values = [int(group) for group in re.findall(r"\d+", number)]
    steps = [second - first for first, second in pairwise(values)]
    if len(steps) < 2 or min(steps) < 0 < max(steps):
        return False
    return max(map(abs, steps)) <= max(15, max(values) // 4)
