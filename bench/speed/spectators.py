"""From a move's commit to its arrival on each of a thousand live streams."""

import asyncio
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from statistics import median

from django.db.models.expressions import RawSQL

from bench.figures import Figure, p95
from bench.speed.deployment import Deployment
from bench.speed.playing import LONGEST_MATCH_SECONDS, Player
from matches.access import MatchAccess, Visitor
from matches.lines import lines_of
from operations.processes.open_files import raise_open_file_limit
from referee.catalog import load_game

MATCHES, SPECTATORS, LATENCY = 20, 1000, 2


@dataclass
class Spectator:
    match_id: int
    cookies: str
    came_at: float = 0
    heard: list[tuple[int, float]] = field(default_factory=list)
    """How many lines it had, and when."""

    async def watch(self, port: int) -> None:
        """On a bare socket, since a thousand HTTP clients would take the server's CPU."""
        self.came_at = time.time()
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        request = f"GET /matches/{self.match_id}/stream/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        writer.write(f"{request}Cookie: {self.cookies}\r\n\r\n".encode())
        while b"\nevent: over\n" not in (message := await reader.readuntil(b"\n\n")):
            if cursor := re.search(rb"^id: (\d+)$", message, re.MULTILINE):
                self.heard.append((int(cursor[1]), time.time()))
        writer.close()

    def delays(self, moves: dict[int, float]) -> Iterator[float]:
        """For each move that was made after it came."""
        for lines, made_at in moves.items():
            if made_at > self.came_at:
                yield next((at for had, at in self.heard if had >= lines), inf) - made_at


def measure(site: Deployment) -> Iterator[Figure]:
    raise_open_file_limit()
    signed_in, *players = (Player.new() for _ in range(1 + MATCHES))
    site.model.answer_in(LATENCY)
    ids = [player.play(site, load_game("mole")).match_id for player in players]
    crowd = [
        Spectator(match_id, signed_in.headers["Cookie"] if number % 2 else "")
        for number in range(SPECTATORS // MATCHES)
        for match_id in ids
    ]
    asyncio.run(_watch_together(crowd, site.web.port))

    moves = {match_id: _public_moves(match_id) for match_id in ids}
    delays = [1000 * delay for each in crowd for delay in each.delays(moves[each.match_id])]
    joins = [1000 * (each.heard[0][1] - each.came_at) for each in crowd]
    yield Figure(f"a move to a spectator, p95 of {len(delays):,}", p95(delays), "ms", 1000)
    yield Figure("  median", median(delays), "ms")
    yield Figure("  slowest", max(delays), "ms")
    yield Figure(f"first message, when all {SPECTATORS:,} come at once, p95", p95(joins), "ms")


async def _watch_together(crowd: Sequence[Spectator], port: int) -> None:
    async with asyncio.timeout(LONGEST_MATCH_SECONDS):
        await asyncio.gather(*(spectator.watch(port) for spectator in crowd))


def _public_moves(match_id: int) -> dict[int, float]:
    """When each step was committed, by the number of public lines that it brought the match to."""
    access = MatchAccess.or_404(match_id, Visitor())
    committed = RawSQL("extract(epoch FROM pg_xact_commit_timestamp(xmin))::float", [])
    times = dict(access.match.events.values_list("step", committed))
    lines = enumerate(lines_of(access, access.events_known_to([])), 1)
    counts = {line.moment.event.step: count for count, line in lines}
    return {count: times[step] for step, count in counts.items()}
