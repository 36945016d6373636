"""What the statistics need to know of a pair."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from referee.shapes import JsonObject

Version: TypeAlias = Literal["a", "b"]
Measure: TypeAlias = Literal["aim", "wins", "points"]

VERSIONS: tuple[Version, ...] = ("a", "b")
MEASURES: tuple[Measure, ...] = ("aim", "wins", "points")
MEASURE_NAMES: dict[Measure, str] = {"aim": "the aim", "wins": "wins", "points": "points"}


class NoPoints(ValueError):
    def __init__(self, title: str = "This game") -> None:
        super().__init__(f"{title} has no points, so its trials go by wins.")


@dataclass(frozen=True, slots=True)
class PairScore:
    """Each measure holds version A's mean over its matches in the pair, then version B's."""

    wins: tuple[float, float] | None = None
    """None if the pair was dropped, or the game has no winner."""
    points: tuple[float, float] | None = None
    point_span: int | None = None
    """Stored with the score, so that a later change to the game cannot change a verdict."""
    aim: tuple[float, float] | None = None
    """None if the pair was dropped, or was stored before games had aims."""

    @property
    def dropped(self) -> bool:
        return self.wins is None and self.aim is None

    def span(self, measure: Measure) -> int:
        """Return the largest lead that counts in full."""
        span = self.point_span if measure == "points" else 1
        if span is None:
            raise NoPoints
        return span

    def means(self, measure: Measure) -> tuple[float, float] | None:
        return {"aim": self.aim, "wins": self.wins, "points": self.points}[measure]

    def lead(self, measure: Measure) -> float:
        """Return how far A finished ahead of B, in wins or points a match."""
        if self.dropped:
            return 0.0
        means = self.means(measure)
        if means is None:
            raise NoPoints
        return means[0] - means[1]

    def as_json(self) -> JsonObject:
        return asdict(self)

    @classmethod
    def from_json(cls, raw: JsonObject) -> "PairScore":
        wins, points, aim = (raw.get(key) and tuple(raw[key]) for key in ("wins", "points", "aim"))
        return cls(wins, points, raw["point_span"], aim)
