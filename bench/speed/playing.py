"""Coaches who click Play, and how long their matches took."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.urls import resolve, reverse

from agents.models import Agent
from bench.speed.deployment import Deployment
from matches.models import Match
from referee.game import Format, Game
from tests.support.coaches import CSRF_TOKEN, cookies_of, make_agent
from tests.support.processes import wait_for

LONGEST_MATCH_SECONDS = 150

_numbers = count(1)


@dataclass(frozen=True)
class Click:
    at: float
    match_id: int

    def ended_at(self) -> float:
        match = Match.objects.get(pk=self.match_id)
        assert match.is_finished and match.ended_at, match.void_reason
        return match.ended_at.timestamp()

    def steps(self) -> int:
        """Calls that had to follow one another. Those of one step go out together."""
        return Match.objects.get(pk=self.match_id).moves.values("step").distinct("step").count()

    def times_the_floor(self, latency: float) -> float:
        return (self.ended_at() - self.at) / (self.steps() * latency)


@dataclass(frozen=True)
class Player:
    """A signed-in coach with one agent."""

    agent: Agent
    headers: dict[str, str]

    @classmethod
    def new(cls) -> "Player":
        number = next(_numbers)
        agent = make_agent(f"Quill {number}", f"coach{number}@example.com")
        assert agent.owner
        cookies = "; ".join(map("=".join, cookies_of(agent.owner).items()))
        return cls(agent, {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN})

    def play(self, site: Deployment, game: Game, game_format: Format | None = None) -> Click:
        path = reverse("play", args=[self.agent.slug, game])
        at = time.time()
        page = site.browser.post(
            path, headers=self.headers, data={"format": game_format and game_format.key}
        )
        return Click(at, resolve(page.headers["Location"]).kwargs["match_id"])


def wait_for_ends(clicks: Sequence[Click], seconds: float = LONGEST_MATCH_SECONDS) -> None:
    ids = [click.match_id for click in clicks]
    running = Match.objects.running().filter(pk__in=ids)
    wait_for(lambda: not running.exists(), seconds, pause=0.5)
