"""Who speaks when, and whom a message is about."""

import re
from collections.abc import Collection
from functools import lru_cache

from referee.chance import Chance
from referee.events import Event
from referee.shapes import Names, Seat


def speaking_order(
    seats: int, living: Collection[Seat], day: int, chance: Chance
) -> tuple[Seat, ...]:
    """Return a day's order: the match's seeded circle, begun one living player further each day."""
    circle = [seat for seat in chance.shuffled(range(seats), "circle") if seat in living]
    start = (day - 1) % len(circle)
    return (*circle[start:], *circle[:start])


def seats_named(message: str, names: Names) -> list[Seat]:
    """Return the seats that a message names, or calls "seat 3", in order of first mention."""
    return list(_seats_named(message, tuple(names)))


def with_seat_marks(message: str, names: Names) -> str:
    """Return a message with "@3" in place of each name, and no other "@"."""
    pieces = (
        _name_pattern(tuple(names)).sub(lambda found: f"@{str(found.lastgroup)[1:]}", piece)
        for piece in message.split("@")
    )
    return " ".join(pieces)


def seats_called(name: str, names: Names) -> list[Seat]:
    """Return the seats that a playbook means by a name, which may be one word of a longer one."""
    wanted = name.casefold()
    whole = [seat for seat, each in enumerate(names) if each.casefold() == wanted]
    return whole or [seat for seat, each in enumerate(names) if wanted in each.casefold().split()]


def names_nobody(speech: Event, names: Names) -> bool:
    """Return whether a speech certainly names no other player.

    Part of a name counts, since a model may shorten one. An empty message may have been withheld,
    so it proves nothing.
    """
    others = " ".join(name for seat, name in enumerate(names) if seat != speech.seat)
    words, parts = (set(re.findall(r"\w+", text.casefold())) for text in (speech.say, others))
    named = set(seats_named(speech.say, names)) - {speech.seat}
    return bool(speech.say) and not (words & parts or named)


@lru_cache(maxsize=4096)
def _seats_named(message: str, names: tuple[str, ...]) -> tuple[Seat, ...]:
    found = _name_pattern(names).finditer(message)
    return tuple(dict.fromkeys(int(str(match.lastgroup)[1:]) for match in found))


@lru_cache(maxsize=1024)
def _name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    # Longest first, so that "Moss Green" is not taken for "Moss".
    seats = sorted(range(len(names)), key=lambda seat: -len(names[seat]))
    forms = (f"(?P<s{seat}>{re.escape(names[seat])}|seat {seat})" for seat in seats)
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)", re.IGNORECASE)
