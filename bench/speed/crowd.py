"""Hundreds of Mole matches at once. The targets are for five hundred."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from bench.figures import Figure, p95
from bench.speed.deployment import Deployment
from bench.speed.playing import LONGEST_MATCH_SECONDS, Player, wait_for_ends
from calls.models import ModelCall
from referee.catalog import load_game

MATCHES, LATENCY = 500, 2


def measure(site: Deployment, sizes: Sequence[int] = ()) -> Iterator[Figure]:
    for size in sizes or [MATCHES]:
        for figure in _crowd_of(size, site):
            yield figure if size == MATCHES else replace(figure, most=None, most_share=None)


def _crowd_of(size: int, site: Deployment) -> Iterator[Figure]:
    players = [Player.new() for _ in range(size)]
    site.model.answer_in(LATENCY)
    cpu_before = site.workers_cpu_seconds()
    clicks = [player.play(site, load_game("mole")) for player in players]
    wait_for_ends(clicks, max(LONGEST_MATCH_SECONDS, size))
    cpu = site.workers_cpu_seconds() - cpu_before

    ratios = [click.times_the_floor(LATENCY) for click in clicks]
    ended_early = sum(click.ended_at() < clicks[-1].at for click in clicks)
    calls = ModelCall.objects.filter(match_id__in=[click.match_id for click in clicks]).count()
    yield Figure(f"{size:,} Mole matches at {LATENCY} s a call, p95", p95(ratios), "× floor", 1.15)
    yield Figure("  median", median(ratios), "× floor")
    yield Figure("  first click to last", clicks[-1].at - clicks[0].at, "s")
    yield Figure("  matches over before the last began", ended_early, most=0)
    yield Figure("workers and beat, peak memory", site.workers_peak_megabytes(), "MB", 1000)
    yield Figure("  calls", calls)
    yield Figure(
        f"  CPU for a call, among {size:,} matches", 1000 * cpu / calls, "ms", most_share=0.5
    )
