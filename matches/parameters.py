"""Numbers that arrive as text, such as a cursor in a query or a header."""

from django.http import HttpRequest

MOST_DIGITS = 18


def parse_int(text: str) -> int | None:
    """Parse a whole number. Return None for anything that a database integer cannot hold."""
    return int(text) if text.isdecimal() and len(text) <= MOST_DIGITS else None


def int_from_query(request: HttpRequest, name: str) -> int | None:
    return parse_int(request.GET.get(name, ""))
