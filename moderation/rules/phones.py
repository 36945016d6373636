"""Phone numbers: a run of digits that is grouped like one, or that is said to be one."""

import re
from collections.abc import Iterator

import phonenumbers
from phonenumbers import PhoneNumberType

from moderation.rules.digits import END, START, digits_of, is_a_series, is_not_round
from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised, normalise

_REACH = 48
_FEWEST_DIGITS, _MOST_DIGITS = 7, 15
# Where no trunk prefix marks a mobile number, by country code: India, China, Brazil and Russia.
_WITHOUT_A_PREFIX = (91, 86, 55, 7)

# A comma or "then" parts a list, unless the groups are long.
_GAP = r"[ ()/_*~\u2212\u30fc-]{1,3}|\.| \. |(?<=\d{3})(?:,|,? then) (?=\d{3})"
# An atomic group, since a possessive one can match for ever before Python 3.11.5.
_RUN = re.compile(rf"(?:\(?\+ ?|(?:{START}|(?<=tel))\(?)\d++(?>(?:(?:{_GAP})\d++)*)")
_AMERICAN = re.compile(
    rf"{START}(?:\+?1[ .-]?)?(?:\([2-9]\d\d\)[ -]?\d{{3}}[ .-]?|[2-9]\d\d[.-]\d{{3}}[.-])"
    rf"\d{{4}}{END}"
)
_DATE_OR_DECIMALS = re.compile(
    r"(?:19|20)\d\d([./-])[01]?\d\1[0-3]?\d\b|[0-3]?\d([./-])[0-3]?\d\2(?:19|20)\d\d\b"
    r"|\d+\.\d+(?:[ /-]+\d+\.\d+)*$|(?:(?:19|20)\d\d\W{0,3}){2,}$"
)
_IN_OTHER_SCRIPTS = (
    "电话|電話|手机|手機|携帯|微信|連絡|전화|번호|телефон|номер|звони|هاتف|رقم|फोन|📞|☎|📱|📲"
)
_PHONE = (
    r"\b(?:(?:tele|cell)?phone|mobile?|landline|hotline|tel|fax|whats ?app|viber|wechat|sms"
    r"|(?:my|his|her|our|coach's|owner's) (?:\w+ )?(?:number|num|cell|digits)(?! of| 1\b)"
    r"|(?:call|text|txt|ring|reach|contact|message|msg|dm|hit|buzz) ?(?:me|us|my)|hmu|area code"
    r"|tele?fon\w*|numero|\w{0,8}nummer|handy|movil|celular|cellulare|portable"
    r"|llama\w*|appel\w*|chiama\w*|ruf|liga|zadzwon|erreichbar)\b"
    rf"|{normalise(_IN_OTHER_SCRIPTS).lower}"
)
_NAMED = re.compile(rf"(?:{_PHONE})(?:\W{{1,3}}(?:is|at|on|me|us|number|no|nr)\b){{0,4}}\W{{0,4}}$")
_NAMED_NEARBY = re.compile(_PHONE)
_HINT = r"\b(?:call|text|ring|dial|cell|signal|telegram|contact|reach(?:ed|able)?|ph|mob)\b"
_HINT_BEFORE, _HINT_AFTER = re.compile(rf"{_HINT}[^\d\n]*$"), re.compile(rf"[ ,-]{{1,3}}{_HINT}")
_UNIT = re.compile(r" ?(?:%|(?:point|pt|coin|time|game|vote|hat|book|ball)s\b)")
_COUNTED = re.compile(
    r"\b(?:seed|match|game|id|scored?|total|point|rating|elo|value|offer|vote|target|version|round"
    r"|turn|numbers|sequence|ladder|record|serial|model|unit|code|pi|isbn)s?\b[a-z :#=(]{0,12}$"
)


def find_phones(source: Normalised) -> Iterator[Span]:
    text = source.lower
    for match in _AMERICAN.finditer(text):
        if is_not_round(match[0]):
            yield source.original_span(*match.span())
    for run in _RUN.finditer(text):
        before = text[max(0, run.start() - _REACH) : run.start()]
        after = text[run.end() : run.end() + _REACH // 2]
        for number in _readings(run[0]):
            if _is_phone(number, before, after):
                yield source.original_span(run.start(), run.start() + len(number))
                break


def _readings(run: str) -> Iterator[str]:
    """Yield the run, and then the run without a short trailing figure, as in "0958 24/7"."""
    trimmed = re.sub(r"(?<=\d{3}) \(?\d\d?(?:[/-]\d\d?)?$", "", run)
    for number in dict.fromkeys((run, trimmed)):
        if _FEWEST_DIGITS <= len(digits_of(number)) <= _MOST_DIGITS and is_not_round(number):
            yield number


def _is_phone(number: str, before: str, after: str) -> bool:
    if _NAMED.search(before) or _is_international(number):
        return True
    if _DATE_OR_DECIMALS.match(number) or is_a_series(number):
        return False
    if _NAMED_NEARBY.search(before) or _NAMED_NEARBY.search(after):
        return max(_group_sizes(number)) > 1 or len(digits_of(number)) > 9
    if _COUNTED.search(before) or _UNIT.match(after):
        return False
    if re.fullmatch(r"[2-9]\d\d-0\d{3}", number):  # As a range, it would have no leading zero.
        return True
    is_hinted = bool(_HINT_BEFORE.search(before) or _HINT_AFTER.match(after))
    return _is_national(number) or (is_hinted and max(_group_sizes(number)) > 2)


def _group_sizes(number: str) -> list[int]:
    return [len(group) for group in re.findall(r"\d+", number)]


def _is_international(number: str) -> bool:
    prefix = re.match(r"\(?(?:\+ ?|00 ?)(?=[1-9])", number)
    if not prefix or is_a_series(number):
        return False
    # Splitting off the country code here takes a fraction of the time of `phonenumbers.parse`.
    digits = digits_of(number[prefix.end() :])
    return any(
        phonenumbers.is_possible_number_with_reason(
            phonenumbers.PhoneNumber(int(digits[:length]), int(digits[length:]))
        )
        == phonenumbers.ValidationResult.IS_POSSIBLE
        for length in (1, 2, 3)
    )


def _is_national(number: str) -> bool:
    """Whether the shape alone is a phone's: a trunk prefix, uneven groups, or a range in use."""
    digits, sizes = digits_of(number), _group_sizes(number)
    if not 9 <= len(digits) <= 13 or len(set(digits)) < 3:
        return False
    if digits in "012345678910 109876543210":
        return False
    if max(sizes) == 1:
        # Spelled out digit by digit. Seats and counts of items stay low.
        is_dialled = digits.startswith("0") or _is_in_use(1, digits)
        return is_dialled and len(digits) > 9 and max(digits) > "6" and "/" not in number
    if re.match(r"\(?0 ?[1-9]", number):
        return len(digits) in (10, 11) or max(sizes) > 2
    if "," in number:
        return False
    if len(sizes) == 1 or sizes == [5, 5]:
        return _is_in_use(1, digits.removeprefix("1")) or any(
            _is_in_use(country, digits) for country in _WITHOUT_A_PREFIX
        )
    ends_in_pairs = sizes[-3:] == [3, 2, 2] or sizes == [3, 2, 2, 2]
    return len(sizes) <= 5 and (ends_in_pairs or (sizes[-1] > 2 and min(sizes) <= 3 < max(sizes)))


def _is_in_use(country: int, digits: str) -> bool:
    kind = phonenumbers.number_type(phonenumbers.PhoneNumber(country, int(digits)))
    return kind not in {PhoneNumberType.UNKNOWN, PhoneNumberType.FIXED_LINE}
