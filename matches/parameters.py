"""Numbers that arrive as text, such as a cursor in a query or a header."""

from django.http import HttpRequest

MOST_DIGITS = 18


def as_whole(text: str) -> int | None:
    """Parse a whole number. Return None for anything that a database integer cannot hold."""
    return int(text) if text.isdecimal() and len(text) <= MOST_DIGITS else None


def whole_from_query(request: HttpRequest, name: str) -> int | None:
    return as_whole(request.GET.get(name, ""))
