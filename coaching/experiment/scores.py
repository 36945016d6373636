"""What the statistics need to know of a pair."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from referee.rules import Outcome
from referee.shapes import JsonObject

Version: TypeAlias = Literal["a", "b"]
Measure: TypeAlias = Literal["wins", "points"]

VERSIONS: tuple[Version, ...] = ("a", "b")
MEASURES: tuple[Measure, ...] = ("wins", "points")
CREDIT = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}


class NoPoints(ValueError):
    def __init__(self, title: str = "This game") -> None:
        super().__init__(f"{title} has no points, so its trials go by wins.")


@dataclass(frozen=True, slots=True)
class PairScore:
    """Each measure holds version A's mean over its matches in the pair, then version B's."""

    wins: tuple[float, float] | None = None
    """None if the pair was dropped."""
    points: tuple[float, float] | None = None
    point_span: int | None = None
    """Stored with the score, so that a later change to the game cannot change a verdict."""

    @property
    def dropped(self) -> bool:
        return self.wins is None

    def span(self, measure: Measure) -> int:
        """The largest lead that counts in full."""
        span = 1 if measure == "wins" else self.point_span
        if span is None:
            raise NoPoints
        return span

    def lead(self, measure: Measure) -> float:
        """How far A finished ahead of B, in wins or points a match."""
        if self.dropped:
            return 0.0
        means = self.wins if measure == "wins" else self.points
        if means is None:
            raise NoPoints
        return means[0] - means[1]

    def as_json(self) -> JsonObject:
        return asdict(self)

    @classmethod
    def from_json(cls, raw: JsonObject) -> "PairScore":
        wins, points = raw["wins"], raw["points"]
        return cls(wins and tuple(wins), points and tuple(points), raw["point_span"])
