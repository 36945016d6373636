"""An agent's rating over its latest matches, laid out on a canvas of 320 by 120."""

from dataclasses import dataclass

from agents.models import Agent
from competitions.ladder.models import Rating, display_rating

MATCHES_CHARTED = 100
LEFT, RIGHT, TOP, BOTTOM = 36, 314, 10, 110


@dataclass(frozen=True)
class RatingChart:
    rating: Rating
    points: list[tuple[int, int]]
    new_versions: list[int]
    """Where each new version began, along the x axis."""
    start: int
    low: int
    high: int

    @property
    def polyline(self) -> str:
        """The SVG points, joined here since a template is slow to localise so many numbers."""
        return " ".join(f"{x},{y}" for x, y in self.points)


def rating_charts(agent: Agent) -> list[RatingChart]:
    """Return a chart for the latest season of each ladder that the agent is on."""
    ratings = agent.ratings.select_related("season").order_by("season_id")
    latest = {(each.season.game_key, each.season.division): each for each in ratings}
    return [_chart(agent, rating) for rating in latest.values()]


def _chart(agent: Agent, rating: Rating) -> RatingChart:
    rows = agent.rating_changes.filter(rated__season=rating.season_id).order_by("-rated_id")
    latest = rows.values_list("before", "after", "is_new_version", named=True)[:MATCHES_CHARTED]
    changes = list(latest)[::-1]
    values = [
        display_rating(changes[0].before),
        *(display_rating(change.after) for change in changes),
    ]
    low, high = min(values) - 5, max(values) + 5
    xs = [LEFT + (RIGHT - LEFT) * index // len(changes) for index in range(len(values))]
    ys = [BOTTOM - (BOTTOM - TOP) * (value - low) // (high - low) for value in values]
    marks = [x for x, change in zip(xs, changes, strict=False) if change.is_new_version]
    return RatingChart(rating, list(zip(xs, ys, strict=True)), marks, values[0], low, high)
