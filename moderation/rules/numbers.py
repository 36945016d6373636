"""Card, bank and national id numbers.

Playbooks are full of figures, so digits count only in a telling shape or after a cue word.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from stdnum import iban, luhn
from stdnum.br import cpf
from stdnum.es import dni
from stdnum.it import codicefiscale

from moderation.rules.digits import END, START, digits_of, is_a_series, is_not_round
from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised

# A few words may stand between a number and its name: "passport number is still ...".
_FILLER = r"(?:[ :#=.,'\"(-]{1,3}[a-z]{1,8}\b){0,4}?[ :#=.'\"-]{0,4}"


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    confirms: Callable[[str], bool]


def _is_not_a_list(number: str) -> bool:
    return is_not_round(number) and not is_a_series(number)


def _is_card(number: str) -> bool:
    return is_not_round(number) and luhn.is_valid(digits_of(number))


def _is_iban(number: str) -> bool:
    return iban.is_valid(number, check_country=False)


def _shaped(shape: str, confirms: Callable[[str], bool] = is_not_round) -> _Rule:
    return _Rule(re.compile(rf"{START}(?P<number>{shape}){END}"), confirms)


def _cued(cue: str, shape: str, confirms: Callable[[str], bool] = is_not_round) -> _Rule:
    return _Rule(re.compile(rf"\b(?:{cue}){_FILLER}(?P<number>{shape})"), confirms)


_RULES = (
    # Cards and banks
    _shaped(r"[2-6]\d{3}(?:(?:[ .-]?\d{4}){3}|[ .-]?\d{6}[ .-]?\d{4,5})", _is_card),
    _cued("card|visa|mastercard|amex", r"[2-6](?:[ .-]?\d){14,15}", _is_card),
    _cued("(?:credit|debit) card|card number", r"\d{4}(?:[ .-]?\d{3,6}){2,3}"),
    _shaped(r"[2-6]\d{3}(?:[ -]?\d{4}){3}(?=\W{1,3}(?:exp|cv[vc]|valid|\d\d/\d\d))"),
    _cued("card|visa|mastercard|amex|cc", r"[2-6]\d{3}(?:[ -]?\d{4}){3}"),
    _cued("iban", r"[a-z]{2}\d\d(?: ?[a-z]{4})?(?: ?\d){8,26}"),
    _shaped(
        r"[a-z]{2}\d\d(?:[a-z\d]{11,30}| [a-z\d]{4}(?: (?=[a-z]{0,3}\d)[a-z\d]{1,4}){2,7})",
        _is_iban,
    ),
    _cued(
        r"bank acc(?:ount)?|acc(?:ount)? (?:number|no)|acct|routing|sort code|bsb",
        r"\d(?:[ -]?\d){5,19}",
    ),
    _cued(r"account(?! for)|acc\b|a/c|konto\w*|cuenta|compte", r"\d{8,17}"),
    # National ids
    _shaped(r"\d{3}(?:-\d\d-|\.\d\d\.)\d{4}"),
    _shaped(r"[a-z]{2}(?:\d{6}| \d\d \d\d \d\d )[a-d]\b(?<! a)"),
    _shaped(r"\d{3}\.\d{3}\.\d{3}-\d\d", cpf.is_valid),
    _cued(r"sin\b", r"\d{3}[ -]?\d{3}[ -]?\d{3}"),
    _shaped(r"\d{8}-?[a-z]\b", dni.is_valid),
    _shaped(r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]\b", codicefiscale.is_valid),
    _shaped(r"[12] \d\d [01]\d \d\d \d{3} \d{3}(?: \d\d)?"),
    _shaped(r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]"),
    _cued(r"passport|pan\b", r"(?<![a-z])(?=(?:[a-z]{0,5}\d){4})[a-z\d]{8,10}\b"),
    _cued(
        r"ssn|social (?:security|insurance)|my (?:social|sin|id)\b|national (?:insurance|id)|nino"
        r"|ni number|nhs|passport|driv(?:er'?s?|ing) licen[cs]e|licen[cs]e (?:number|no)"
        r"|(?:tax|student|employee|patient|voter|member) (?:id|file|number)|id (?:card|number)"
        r"|(?:insurance|policy) (?:number|no)|aadhaa?r|medicare"
        r"|(?:dl|dni|nie|cpf|bsn|pesel|tfn|nric|curp)\b|personnummer|steuer-?id",
        r"(?:[a-z]{1,5}-?|[a-z]{2} )??(?=\d\d)\d(?:[ .-]?\d){5,17}(?:[a-z]\b| [a-d]\b)?",
        _is_not_a_list,
    ),
)
_ENOUGH_DIGITS = re.compile(r"\d(?:\D{0,6}\d){3}")


def find_numbers(source: Normalised) -> Iterator[Span]:
    if not _ENOUGH_DIGITS.search(source.text):
        return
    for pattern, confirms in _RULES:
        for match in pattern.finditer(source.lower):
            if confirms(match["number"]):
                yield source.original_span(*match.span("number"))
