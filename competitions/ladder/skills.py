"""What every rating method reads and writes."""

from collections.abc import Mapping
from dataclasses import dataclass

DRIFT = 0.01


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float = 0
    sigma: float = 1
    versions: str = ""
    """What a player last played with."""


@dataclass(frozen=True, slots=True)
class SeatResult:
    """One seat's part in a match. These are stored, so a deletion cannot change a rerate."""

    player: int
    versions: str
    outcome: str
    role: str = ""
    score: int | None = None
    counts_as: str = ""
    """The outcome by the game's aim. If it is empty, the outcome counts as it is."""

    @property
    def key(self) -> str:
        return player_key(self.player)

    @property
    def role_key(self) -> str:
        return f"role:{self.role}"


Skills = Mapping[str, Skill]


def player_key(player: int) -> str:
    return f"player:{player}"
