from django.http import HttpRequest

MOST_DIGITS = 18


def whole_from_query(request: HttpRequest, name: str) -> int | None:
    """None for anything that a database's integer could not hold."""
    value = request.GET.get(name, "")
    return int(value) if value.isdecimal() and len(value) <= MOST_DIGITS else None
