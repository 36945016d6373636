"""What a match is worth to a seat under each ranking, and how that is written."""

from collections.abc import Callable
from dataclasses import dataclass

from competitions.tournaments.draw.design import Design, Ranking
from competitions.tournaments.draw.fixtures import Fixture
from referee.game import Game
from referee.shapes import Seat


@dataclass(frozen=True)
class Measure:
    heading: str
    """Of a column of its means."""
    meaning: str
    of: Callable[[Fixture, Seat], float]
    pattern: str

    def written(self, value: float) -> str:
        text = self.pattern.format(abs(value))
        return f"−{text}" if value < 0 and text != self.pattern.format(0) else text


def share_of(fixture: Fixture, seat: Seat) -> float:
    return 2 * fixture.aims[seat] - 1


SCORE = Measure(
    "Mean score",
    "A win scores 100%, and a draw 50%.",
    lambda fixture, seat: fixture.aims[seat],
    "{:.0%}",
)
SHARE = Measure(
    "Mean share",
    "A share is 0% at the walk-away, and 100% at the best deal for that role.",
    share_of,
    "{:.0%}",
)
POINTS = Measure(
    "Mean points",
    "Only an agent’s own points count, whoever got more.",
    lambda fixture, seat: fixture.points[seat],
    "{:,.1f}",
)
JOINT_POINTS = Measure(
    "Joint gain",
    "Joint gain is the two sides’ points added together.",
    lambda fixture, seat: sum(fixture.points),
    "{:,.1f}",
)
JOINT_SHARES = Measure(
    "Joint gain",
    f"Joint gain is the two sides’ shares added together. {SHARE.meaning}",
    lambda fixture, seat: share_of(fixture, 0) + share_of(fixture, 1),
    "{:.0%}",
)


def measures_for(game: Game, *, keeps_role: bool = False) -> dict[Ranking, Measure]:
    """Return the rankings that a game has. `keeps_role` is for one role each, on one setup.

    Where there is no winner each role has its own scale, so only then can points be compared.
    """
    measures = {Ranking.AIM: SCORE if game.has_winner else SHARE}
    if game.point_span if game.has_winner else keeps_role:
        measures[Ranking.POINTS] = POINTS
    if game.bargaining:
        measures[Ranking.JOINT_GAIN] = JOINT_POINTS if game.has_winner else JOINT_SHARES
    return measures


def measure_of(design: Design) -> Measure:
    """Return the measure of its ranking, or of the aim if the game lacks that ranking."""
    measures = measures_for(design.game, keeps_role=bool(design.roles and design.setup))
    return measures.get(design.ranking or Ranking.AIM, measures[Ranking.AIM])
