"""Pages' queries and times as the stored matches grow."""

import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from django.core.cache import caches
from django.db import connection
from django.db.models import Count
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from agents.models import Agent
from bench.figures import Figure, p95
from bench.speed.deployment import Deployment
from bench.speed.history import copy_matches, play_originals
from bench.speed.playing import Player
from matches.models import Match
from tests.support.coaches import client_of

VETERANS_MATCHES, FEWER, MORE = 1000, 10_000, 100_000
OTHER_COACHES, VISITS = 100, 50


def measure(site: Deployment) -> Iterator[Figure]:
    veteran = Player.new()
    originals = play_originals(site, veteran.agent)
    few = _queries(veteran, _addresses(veteran))
    copy_matches(originals, [veteran.agent], VETERANS_MATCHES)
    for page, many in _queries(veteran, _addresses(veteran)).items():
        label = f"{page}: queries at {VETERANS_MATCHES:,} matches, against {len(originals)}"
        yield Figure(label, many, most=few[page])

    others = [Player.new().agent for _ in range(OTHER_COACHES)]
    copy_matches(originals, others, FEWER)
    before = _times(site, veteran, _addresses(veteran))
    copy_matches(originals, others, MORE)
    for page, times in _times(site, veteran, _addresses(veteran)).items():
        yield Figure(f"{page}: p95 at {MORE:,} matches", p95(times), "ms", 100)
        label = f"  against {p95(before[page]):.1f} ms at {FEWER:,}"
        yield Figure(label, p95(times) / p95(before[page]), "×", 1.5)
        yield Figure("  slowest", max(times), "ms")


def _addresses(veteran: Player) -> dict[str, list[str]]:
    """No replay or older list is visited twice, once there are enough of them."""
    house = Agent.objects.filter(kind=Agent.Kind.HOUSE).annotate(played=Count("seats"))
    ids = list(Match.objects.order_by("pk").values_list("pk", flat=True))
    # One more than a multiple of ten, so that it meets each original as often.
    spread = ids[:: len(ids) // VISITS - 9] if len(ids) >= FEWER else ids[-10:]
    return {
        "dashboard": [reverse("dashboard")],
        "own agent": [veteran.agent.get_absolute_url()],
        "busiest house agent": [house.latest("played", "pk").get_absolute_url()],
        "replay": [reverse("match", args=[pk]) for pk in spread],
        "list": [reverse("matches")],
        "older list": [reverse("matches", query={"before": pk}) for pk in reversed(spread)],
    }


def _queries(player: Player, addresses: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The most that any address of each page makes, with nothing cached."""
    assert player.agent.owner
    client = client_of(player.agent.owner)

    def count(address: str) -> int:
        caches["local"].clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address, SERVER_NAME="localhost").status_code == 200
        return len(queries)

    return {page: max(map(count, each)) for page, each in addresses.items()}


def _times(
    site: Deployment, player: Player, addresses: Mapping[str, Sequence[str]]
) -> dict[str, list[float]]:
    """The pages take turns, so that a busy moment on the machine falls on them all alike."""
    times: dict[str, list[float]] = {page: [] for page in addresses}
    for visit in islice(zip(*map(cycle, addresses.values()), strict=True), VISITS):
        for page, address in zip(addresses, visit, strict=True):
            started = time.perf_counter()
            site.browser.get(address, headers=player.headers).raise_for_status()
            times[page].append(1000 * (time.perf_counter() - started))
    return times
