"""What happened, and who may know it."""

from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

from referee.shapes import Json, JsonObject, Seat

Audience: TypeAlias = Literal["everyone"] | tuple[Seat, ...]
EVERYONE: Final = "everyone"

# The referee makes these for every game. Each has a seat, and none is a move.
THOUGHT: Final = "thought"
BELIEVED: Final = "belief"
DEFAULTED: Final = "defaulted"
INWARD: Final = (THOUGHT, BELIEVED)
"""The kinds that tell what was in a mover's mind, and nothing that happened."""
NOT_TOLD: Final = (*INWARD, DEFAULTED)
"""The kinds that add to a move, and are not told in a line of their own."""
WITHHELD: Final = "[message withheld]"
"""What stands in place of a message that may not be passed on."""


@dataclass(frozen=True, slots=True)
class Event:
    """A move, which has a `seat`, or news. The fold fills in `step`, and the opening is step 0."""

    kind: str
    audience: Audience
    data: JsonObject = field(default_factory=dict)
    seat: Seat | None = None
    step: int = 0

    def __getitem__(self, key: str) -> Json:
        return self.data[key]

    @property
    def is_secret(self) -> bool:
        return self.audience != EVERYONE

    @property
    def say(self) -> str:
        return str(self.data.get("say", ""))

    @property
    def was_heard(self) -> bool:
        """Whether it has a message that reached the other seats."""
        return self.say not in ("", WITHHELD)

    def as_json(self) -> JsonObject:
        mover = {} if self.seat is None else {"seat": self.seat}
        return {"kind": self.kind, **mover, **self.data}


def audience_from(stored: Json) -> Audience:
    return EVERYONE if stored == EVERYONE else tuple(stored)


def only(*seats: Seat) -> Audience:
    return seats
