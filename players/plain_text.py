"""A model's words as plain text, without the marks that it would use in a chat."""

import re

from referee.shapes import Names, Seat

# Stars inside a word or a sum, as in 2*3*4, are not emphasis.
_EMPHASIS = re.compile(r"(?<![A-Za-z0-9*])(\*{1,3})(?![\s*])(.+?)(?<![\s*])\1(?![A-Za-z0-9*])")
_IN_QUOTES = re.compile(r'["“]([^"“”]*)["”]')


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(lambda found: without_emphasis(found[2]), text)


def without_own_name(say: str, names: Names, seat: Seat) -> str:
    """Strip a leading "Ash:" from Ash's message, unless it opens a list of several players."""
    # Each name makes a pattern of its own, and a busy worker has more than `re` keeps compiled.
    if ":" not in say and "\uff1a" not in say:
        return say
    label = re.match(rf"\s*{_label(names[seat])}\s*", say, re.IGNORECASE)
    if not label:
        return say
    rest = say[label.end() :]
    others = "|".join(_label(name) for number, name in enumerate(names) if number != seat)
    if re.search(rf"[,;.\n]\s*(?:{others})", rest, re.IGNORECASE):
        return say
    return quoted[1] if (quoted := _IN_QUOTES.fullmatch(rest.rstrip())) else rest


def _label(name: str) -> str:
    return rf'"?{re.escape(without_emphasis(name))}"?(?: \(seat \d+\))?\s*[:\uff1a]'
