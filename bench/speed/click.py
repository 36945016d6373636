"""From sending the Play form to the first request's arrival at the model."""

import time
from collections.abc import Iterator
from itertools import cycle
from statistics import median

from bench.figures import Figure, p95
from bench.speed.deployment import Deployment
from bench.speed.playing import Player, wait_for_ends
from referee.catalog import all_games

CLICKS, SECONDS_APART, LATENCY = 40, 0.2, 2


def measure(site: Deployment) -> Iterator[Figure]:
    players = [Player.new() for _ in range(CLICKS)]
    site.model.answer_in(LATENCY)
    clicks = []
    for player, game in zip(players, cycle(all_games())):
        clicks.append(player.play(site, game))
        time.sleep(SECONDS_APART)
    time.sleep(LATENCY)
    arrivals = [site.model.first_call_naming(player.agent.name) for player in players]
    assert all(arrivals), "a match never called the model"
    waits = [1000 * (arrived - click.at) for arrived, click in zip(arrivals, clicks, strict=True)]
    site.model.answer_in(0)
    wait_for_ends(clicks)

    yield Figure(f"Play to the first call, p95 of {CLICKS}", p95(waits), "ms", 200)
    yield Figure("  median", median(waits), "ms")
    yield Figure("  slowest", max(waits), "ms")
