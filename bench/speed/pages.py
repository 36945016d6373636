"""Pages' queries, times and CPU time as the stored matches grow."""

import ctypes
import os
import signal
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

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
CPU_SHARES = dict.fromkeys(
    ("dashboard", "own agent", "busiest house agent", "own replay", "replay"), 0.5
)


class Visit(NamedTuple):
    ms: float
    cpu_ms: float


def measure(site: Deployment) -> Iterator[Figure]:
    veteran = Player.new()
    originals = play_originals(site, veteran.agent)
    first = [match.pk for match in originals]
    few = _queries(veteran, _addresses(veteran, first, first))
    # A process's first visits load its templates.
    _visits(site, veteran, _addresses(veteran, first, first), len(first))
    copy_matches(originals, [veteran.agent], VETERANS_MATCHES)
    own_copies = _ids()[len(first) :]
    latest = own_copies[-len(first) :]
    for page, many in _queries(veteran, _addresses(veteran, latest, latest)).items():
        label = f"{page}: queries at {VETERANS_MATCHES:,} matches, against {len(originals)}"
        yield Figure(label, many, most=few[page])

    others = [Player.new().agent for _ in range(OTHER_COACHES)]
    times = {}
    for half, size in enumerate((FEWER, MORE)):
        stored = Match.objects.count()
        copy_matches(originals, others, size)
        own = own_copies[half * len(own_copies) // 2 :][:VISITS]
        addresses = _addresses(veteran, own, _spread(_ids()[stored:], len(originals)))
        for page, visits in _visits(site, veteran, addresses, VISITS).items():
            times[page, size] = [each.ms for each in visits]
            label, cpu = f"{page}: CPU at {size:,} matches", mean(each.cpu_ms for each in visits)
            yield Figure(label, cpu, "ms", most_share=CPU_SHARES.get(page))
    for page in addresses:
        before, after = p95(times[page, FEWER]), p95(times[page, MORE])
        yield Figure(f"{page}: p95 at {MORE:,} matches", after, "ms", 100)
        yield Figure(f"  against {before:.1f} ms at {FEWER:,}", after / before, "×", 1.5)
        yield Figure("  slowest", max(times[page, MORE]), "ms")


def _ids() -> list[int]:
    return list(Match.objects.order_by("pk").values_list("pk", flat=True))


def _spread(copies: Sequence[int], originals: int) -> Sequence[int]:
    """The stride is one more than a multiple of the originals, so that it meets each in turn."""
    return copies[:: (len(copies) // VISITS - 1) // originals * originals + 1]


def _addresses(veteran: Player, own: Sequence[int], others: Sequence[int]) -> dict[str, list[str]]:
    """Given enough ids of matches, no replay or older list is visited twice."""
    house = Agent.objects.filter(kind=Agent.Kind.HOUSE).annotate(played=Count("seats"))
    return {
        "dashboard": [reverse("dashboard")],
        "own agent": [veteran.agent.get_absolute_url()],
        "busiest house agent": [house.latest("played", "pk").get_absolute_url()],
        "own replay": [reverse("match", args=[pk]) for pk in own],
        "replay": [reverse("match", args=[pk]) for pk in others],
        "list": [reverse("matches")],
        "older list": [reverse("matches", query={"before": pk}) for pk in reversed(others)],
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


def _visits(
    site: Deployment, player: Player, addresses: Mapping[str, Sequence[str]], count: int
) -> dict[str, list[Visit]]:
    """The pages take turns, so that a busy moment on the machine falls on them all alike."""
    visits = defaultdict(list)
    with _workers_frozen(site):
        for turn in islice(zip(*map(cycle, addresses.values()), strict=True), count):
            for page, address in zip(addresses, turn, strict=True):
                cpu, started = _cpu_seconds(site), time.perf_counter()
                site.browser.get(address, headers=player.headers).raise_for_status()
                seconds = time.perf_counter() - started
                visits[page].append(Visit(1000 * seconds, 1000 * (_cpu_seconds(site) - cpu)))
    return visits


@contextmanager
def _workers_frozen(site: Deployment) -> Iterator[None]:
    """Or the database's time for their sweeps would be counted as a page's."""
    for process in site.workers.processes.values():
        process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in site.workers.processes.values():
            process.send_signal(signal.SIGCONT)


def _cpu_seconds(site: Deployment) -> float:
    """Of the web process and PostgreSQL's backends, with those that ended, as parallel ones do."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pid FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        backends = [pid for (pid,) in cursor.fetchall()]
    postmaster = int(_stat(backends[0])[3])
    ended = sum(map(int, _stat(postmaster)[15:17])) / os.sysconf("SC_CLK_TCK")
    return ended + sum(map(_cpu_clock, (site.web.process.pid, *backends)))


def _stat(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().split()


def _cpu_clock(pid: int) -> float:
    """/proc counts in ticks of 10 ms, which is too coarse for one request."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)
