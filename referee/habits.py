"""Playbook rules that a script can follow, and a review can check, without a model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class HabitForm:
    """One way to state a habit.

    `pattern` must match a whole sentence, so that no condition or negation is dropped. It sees
    lower case, digits for numbers, and no punctuation. Its group, if any, is the number.
    """

    key: str
    pattern: str
    meaning: str
    """What the practice bot does about it. `{n}` is the number."""
    example: str
    number: int = 0
    """Added to the number in the sentence, or used alone if there is none."""
    is_variant: bool = False
    """Another form with a condition added, which a short list of examples may leave out."""


@dataclass(frozen=True, slots=True)
class Habit:
    key: str
    number: int
    meaning: str
    sentence: str
    """As the coach wrote it."""


Habits: TypeAlias = Mapping[str, Habit]
