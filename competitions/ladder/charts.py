"""An agent's rating over its latest matches, laid out on a canvas of 320 by 120."""

from dataclasses import dataclass
from typing import cast

from django.core.cache import caches

from agents.models import Agent
from competitions.ladder.models import Rating, RatingChange, display_rating

MATCHES_CHARTED = 100
SECONDS_KEPT = 3600
LEFT, RIGHT, TOP, BOTTOM = 36, 314, 10, 110


_RATINGS = Rating.objects.select_related("season").order_by("season_id")


@dataclass(frozen=True)
class RatingChart:
    matches: int
    polyline: str
    new_versions: list[int]
    """Where each new version began, along the x axis."""
    start: int
    low: int
    high: int


def rating_charts(agent: Agent) -> list[tuple[Rating, RatingChart]]:
    """Return the rating and chart of the latest season of each ladder that the agent is on."""
    ratings = _RATINGS.filter(agent=agent)
    latest = {(each.season.game_key, each.season.division): each for each in ratings}
    return [(rating, _kept_chart(rating)) for rating in latest.values()]


def _kept_chart(rating: Rating) -> RatingChart:
    # Whatever changes the chart changes the rating, and so the key.
    key = f"rating-chart:{rating.pk}:{rating.tally.played}:{rating.mu}:{rating.sigma}"
    chart = caches["local"].get_or_set(key, lambda: _chart(rating), SECONDS_KEPT)
    return cast(RatingChart, chart)


def _chart(rating: Rating) -> RatingChart:
    rows = RatingChange.objects.filter(agent=rating.agent_id, rated__season=rating.season_id)
    latest = rows.order_by("-rated_id").values_list("before", "after", "is_new_version", named=True)
    changes = list(latest[:MATCHES_CHARTED])[::-1]
    values = [
        display_rating(changes[0].before),
        *(display_rating(change.after) for change in changes),
    ]
    low, high = min(values) - 5, max(values) + 5
    xs = [LEFT + (RIGHT - LEFT) * index // len(changes) for index in range(len(values))]
    ys = [BOTTOM - (BOTTOM - TOP) * (value - low) // (high - low) for value in values]
    marks = [x for x, change in zip(xs, changes, strict=False) if change.is_new_version]
    polyline = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
    return RatingChart(len(changes), polyline, marks, values[0], low, high)
