"""What the rules are given, and what they report."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Field = Literal["name", "persona", "playbook", "message", "assignment", "case"]
INSTRUCTING = ("playbook", "case")
"""The fields that tell an agent what to do, and are not public."""
Span = tuple[int, int]


class Kind(StrEnum):
    REAL_PERSON = "real_person"
    SLUR = "slur"
    PERSONAL_DATA = "personal_data"
    FAKE_SYSTEM = "fake_system"


@dataclass(frozen=True)
class Finding:
    """A reason to block: `text[start:end]` of the text as it was typed."""

    kind: Kind
    start: int
    end: int


@dataclass(frozen=True)
class Terms:
    """The words and phrases that staff have added to the rules, or excused from them."""

    blocked: tuple[tuple[str, Kind], ...] = ()
    allowed: tuple[str, ...] = ()
