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
    pattern, seats = _name_pattern(tuple(names))
    pieces = message.split("@")
    return " ".join(pattern.sub(lambda found: f"@{seats[found.lastindex]}", p) for p in pieces)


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
    pattern, seats = _name_pattern(names)
    return tuple(dict.fromkeys(seats[found.lastindex] for found in pattern.finditer(message)))


@lru_cache(maxsize=1024)
def _name_pattern(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[int | None, Seat]]:
    """Return a pattern, which is compiled once for any order of seats, and each group's seat."""
    forms = [*enumerate(names), *((seat, f"seat {seat}") for seat in range(len(names)))]
    # Longest first, so that "Moss Green" is not taken for "Moss".
    forms.sort(key=lambda form: (-len(form[1]), form[1].casefold()))
    groups = "|".join(f"({re.escape(words)})" for _, words in forms)
    pattern = re.compile(rf"(?<!\w)(?:{groups})(?!\w)", re.IGNORECASE)
    return pattern, {group: seat for group, (seat, _) in enumerate(forms, 1)}
