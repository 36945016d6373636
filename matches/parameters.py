"""Numbers that arrive as text, such as a cursor in a query or a header."""

MOST_DIGITS = 18


def as_whole(text: str) -> int | None:
    """None for anything that a database's integer could not hold."""
    return int(text) if text.isdecimal() and len(text) <= MOST_DIGITS else None
