"""Small pieces of English that the games' words share."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or f'{noun}s'}"


def listed(items: Iterable[str], nothing: str = "nothing") -> str:
    *rest, last = list(items) or [nothing]
    return f"{', '.join(rest)} and {last}" if rest else last


def percent(share: float) -> str:
    return f"{round(100 * share)}%"
