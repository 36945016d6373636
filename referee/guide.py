"""What a person who takes a seat is told, where a model gets a brief."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.asks import Ask
from referee.views import View


class Item(NamedTuple):
    """What one number of a `Counts` counts. The game's `_item.svg` draws it by its name."""

    name: str
    worth: int
    taken: int = 0
    """How many are chosen when the form opens."""


class Choice(NamedTuple):
    """One number of a `Counts` that picks an option from a list."""

    name: str
    options: Sequence[str]
    worths: Sequence[int]
    chosen: int
    """The option on which the form opens."""
    offered: int | None = None
    """The option in the other side's offer."""


@dataclass(frozen=True)
class Question:
    text: str
    """One line, in the second person."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """An action's button, where its name would not do."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """What an action is worth, in a word or two under its label."""
    items: Sequence[Item] = ()
    """Without these or `choices`, a `Counts` is typed as numbers."""
    choices: Sequence[Choice] = ()
    walk_away: int = 0
    """What the worth of the `choices` is held against."""
    left_out: tuple[str, ...] = ()
    """Legal actions that get no button, because another does just the same."""


@dataclass(frozen=True)
class Guide:
    standing: Callable[[View], str]
    """Tell the seat's own secret, or else how it stands, in a line that stays in sight."""
    question: Callable[[View, Ask], Question]
    heard: str = ""
    """What the practice bots can hear, to complete "They hear only ..."."""
