"""Playbook rules that a script can follow, and a review can check, without a model."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from referee.bots.conditions import Condition


@dataclass(frozen=True, slots=True)
class FixedWording:
    """One fixed wording of a tactic, which is read without the learned reader.

    `pattern` must match a whole sentence, so that no condition or negation is dropped. It sees
    lower case, digits for numbers, and no punctuation. Its group, if any, is the number,
    or else is called "named" and is the target's name.
    """

    key: str
    pattern: str
    meaning: str
    """What the practice bot does about it. `{n}` is the number, and `{text}` the name."""
    example: str
    number: int = 0
    """Added to the number in the sentence, or used alone if there is none."""
    is_variant: bool = False
    """Whether it is another wording plus a condition, which a list of examples may leave out."""


@dataclass(frozen=True, slots=True)
class Tactic:
    """One tactic of a playbook: when this, do that."""

    key: str
    number: int
    meaning: str
    sentence: str
    """The sentence that gave it, as the coach wrote it."""
    target: str = ""
    """The kind of player or item that it is aimed at."""
    text: str = ""
    """A player's name, or a line to say."""
    when: tuple[Condition, ...] = ()
    """The conditions, all of which must hold."""

    def __hash__(self) -> int:
        """Hash only the strings, which cache their hashes: a bot does this on every move."""
        return hash(self.sentence) ^ hash(self.key) ^ hash(self.target)

    @property
    def identity(self) -> str:
        """A name that is shared by tactics that differ at most in their number."""
        ranges = (f"{each.fact}={each.low}..{each.high}" for each in self.when)
        return " ".join(filter(None, (self.key, self.target, self.text.casefold(), *ranges)))

    @property
    def aim(self) -> tuple[str, str]:
        return self.target, self.text.casefold()

    def may_share_target(self, other: "Tactic") -> bool:
        """Whether both could be aimed at one player. Two names, or a bot and another, cannot."""
        are_distinct = (self.text and other.text) or "self" in (self.target, other.target)
        return self.aim == other.aim or not are_distinct


class Extent(IntEnum):
    """How far one tactic overrules another, on a move to which both apply."""

    NOT = 0
    PARTLY = 1
    """Only when both cannot be met."""
    WHOLLY = 2

    @classmethod
    def partial(cls, is_so: bool) -> "Extent":
        return cls.PARTLY if is_so else cls.NOT

    @classmethod
    def whole(cls, is_so: bool) -> "Extent":
        return cls.WHOLLY if is_so else cls.NOT


Tactics: TypeAlias = Mapping[str, Tactic]
"""Tactics by identity, in the playbook's order."""


def by_identity(tactics: Iterable[Tactic]) -> Tactics:
    """Index tactics by identity. Where two share one, the later holds."""
    found: dict[str, Tactic] = {}
    for tactic in tactics:
        found.pop(tactic.identity, None)
        found[tactic.identity] = tactic
    return found
