"""Personal data of every sort, found or masked."""

from collections.abc import Iterator

from moderation.rules.addresses import find_addresses
from moderation.rules.details import find_details
from moderation.rules.digits import in_digits
from moderation.rules.emails import find_emails
from moderation.rules.findings import Span
from moderation.rules.normalising import Normalised, normalise
from moderation.rules.numbers import find_numbers
from moderation.rules.phones import find_phones

_BULLET = "\N{BULLET}"


def find_personal_data(source: Normalised) -> Iterator[Span]:
    yield from find_emails(source)
    yield from find_details(source)
    yield from find_addresses(source)
    figures = in_digits(source)
    yield from find_phones(figures)
    yield from find_numbers(figures)


def mask(text: str) -> str:
    """Return the text with each character of personal data replaced by a bullet."""
    characters = list(text)
    for start, end in find_personal_data(normalise(text)):
        characters[start:end] = _BULLET * (end - start)
    return "".join(characters)
