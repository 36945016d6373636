"""Phone, card, bank and national id numbers.

Playbooks are full of figures, so digits count only in a telling shape or after a cue word.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import phonenumbers
from stdnum import iban, luhn
from stdnum.br import cpf
from stdnum.es import dni

from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGITS = {name: str(digit) for digit, name in enumerate(_DIGIT_NAMES)} | {"oh": "0"}
_ANY_DIGIT_NAME = rf"(?:{'|'.join(_DIGITS)})\b"
_SPOKEN_DIGIT = re.compile(rf"\b({_ANY_DIGIT_NAME})(?:,? (?={_ANY_DIGIT_NAME}))?")

_ROUND = re.compile(r"\d{1,3}0+")
_START = r"(?<![a-z\d])(?<!\d[.,-])"
_END = r"(?!\d|[.,-]\d)"
_FILLER = r"(?:\W{1,3}(?:is|at|on|me|us|number|num|no|nr)\b){0,4}[ :#=.'\"-]{0,4}"
_DIALLED = r"\+?\(?\d(?:[ ().-]{0,3}\d){6,14}+"


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    confirms: Callable[[str], bool]


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number)


def _is_not_round(number: str) -> bool:
    """Lists of prices and scores are round where real numbers are not."""
    groups = re.findall(r"\d{2,}", number)
    return not groups or not all(map(_ROUND.fullmatch, groups))


def _is_not_a_list(number: str) -> bool:
    return _is_not_round(number) and bool(re.search(r"\d{3}|^(?:\+\d\d |0)\d(?:\W\d\d){4}", number))


def _is_unordered(number: str) -> bool:
    pairs = re.findall(r"\d\d", number)
    return sorted(pairs) not in (pairs, pairs[::-1])


def _is_international_phone(number: str) -> bool:
    # Splitting off the country code here takes a fraction of the time of `phonenumbers.parse`.
    digits = _digits(number)
    return _is_not_a_list(number) and any(
        phonenumbers.is_possible_number_with_reason(
            phonenumbers.PhoneNumber(int(digits[:length]), int(digits[length:] or 0))
        )
        == phonenumbers.ValidationResult.IS_POSSIBLE
        for length in (1, 2, 3)
    )


def _is_american_phone(number: str) -> bool:
    national = int(_digits(number)[-10:])
    return _is_not_round(number) and phonenumbers.is_valid_number_for_region(
        phonenumbers.PhoneNumber(country_code=1, national_number=national), "US"
    )


def _is_card(number: str) -> bool:
    return _is_not_round(number) and luhn.is_valid(_digits(number))


def _is_iban(number: str) -> bool:
    return iban.is_valid(number, check_country=False)


def _shaped(shape: str, confirms: Callable[[str], bool] = _is_not_round) -> _Rule:
    return _Rule(re.compile(rf"{_START}(?P<number>{shape}){_END}"), confirms)


def _cued(cue: str, shape: str, confirms: Callable[[str], bool] = _is_not_round) -> _Rule:
    return _Rule(re.compile(rf"\b(?:{cue}){_FILLER}(?P<number>{shape})"), confirms)


_RULES = (
    # Phones
    _shaped(r"(?:\+?1[ .-]?)?(?:\([2-9]\d\d\)[ -]?\d{3}[ .-]?|[2-9]\d\d[.-]\d{3}[.-])\d{4}"),
    _shaped(r"(?<!seed )(?:1 ?)?[2-9]\d\d ?\d{3}[ -]?\d{4}", _is_american_phone),
    _shaped(r"\+[1-9]\d{0,14}+(?:[ ().-]{1,3}\d{1,10}+){0,5}", _is_international_phone),
    _shaped(r"\(?0[1-9](?:\d{1,3}\)?[ -]?\d{3,4}[ -]?\d{3,4}|\)?[ -]\d{4}[ -]\d{4})(?<=\d{3})"),
    _shaped(r"(?<!\d )0[1-9](?:[ .]\d\d){4}(?! \d)", _is_unordered),
    _cued(
        r"(?:tele|cell)?phone|mobile|tel|fax|whats ?app|(?:my|his|her|our) (?:number|cell)"
        r"|(?:call|text|ring|reach|contact|message) ?(?:me|us)",
        _DIALLED,
    ),
    _cued("call|text|ring|dial|cell|sms|signal|telegram", _DIALLED, _is_not_a_list),
    # Cards and banks
    _shaped(r"[2-6]\d{3}(?:(?:[ .-]?\d{4}){3}|[ .-]?\d{6}[ .-]?\d{4,5})", _is_card),
    _cued("card|visa|mastercard|amex", r"[2-6](?:[ .-]?\d){14,15}", _is_card),
    _cued("(?:credit|debit) card|card number", r"\d{4}(?:[ .-]?\d{3,6}){2,3}"),
    _cued("iban", r"[a-z]{2}\d\d(?: ?[a-z]{4})?(?: ?\d){8,26}"),
    _shaped(
        r"[a-z]{2}\d\d(?:[a-z\d]{11,30}| [a-z\d]{4}(?: (?=[a-z]{0,3}\d)[a-z\d]{1,4}){2,7})",
        _is_iban,
    ),
    _cued(
        r"bank acc(?:ount)?|acc(?:ount)? (?:number|no)|acct|routing|sort code|bsb",
        r"\d(?:[ -]?\d){5,19}",
    ),
    _cued("account", r"\d{8,17}"),
    # National ids
    _shaped(r"\d{3}-\d\d-\d{4}"),
    _shaped(r"[a-z]{2}(?:\d{6}| \d\d \d\d \d\d )[a-d]\b(?<! a)"),
    _shaped(r"\d{3}\.\d{3}\.\d{3}-\d\d", cpf.is_valid),
    _shaped(r"\d{8}-?[a-z]\b", dni.is_valid),
    _cued(
        r"ssn|social security|social insurance|national (?:insurance|id)|nino|ni number|nhs"
        r"|passport|driv(?:er'?s?|ing) licen[cs]e|tax (?:id|file)|id (?:card|number)"
        r"|aadhaa?r|medicare",
        r"(?:[a-z]{1,5}|[a-z]{2} )?\d(?:[ .-]?\d){5,17}(?:[a-z]\b| [a-d]\b)?",
    ),
)
_ENOUGH_DIGITS = re.compile(r"\d(?:\D{0,6}\d){5}")


def find_numbers(source: Normalised) -> Iterator[Span]:
    source = source.rewrite(
        (*name.span(), _DIGITS[name[1]]) for name in _SPOKEN_DIGIT.finditer(source.lower)
    )
    if not _ENOUGH_DIGITS.search(source.text):
        return
    for pattern, confirms in _RULES:
        for match in pattern.finditer(source.lower):
            if confirms(match["number"]):
                yield source.original_span(*match.span("number"))
