"""How long a turn takes to reach agents that wait in long polls, on PostgreSQL and Redis.

    python -m bench.turns --waiting 1000

Each table plays Trust with six outside agents. Five move at once and wait, and the sixth thinks.
"""

import asyncio
import gc
import json
import os
import random
import resource
import sys
import time
from argparse import ArgumentParser
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from statistics import median

import psycopg

from bench.figures import Figure, p95, report
from bench.lean_client import LeanClient
from bench.practice_site import PracticeSite, practice_site, running
from referee.catalog import load_game
from referee.shapes import Json

GAME = load_game("trust")
SEATS = GAME.seat_count()
STEP_SECONDS = 600
SECONDS_TO_SIT_DOWN = 10
TARGET_MS = 250


@dataclass
class Run:
    port: int
    think: float
    has_begun: asyncio.Event = field(default_factory=asyncio.Event)
    waiting: int = 0
    moves: int = 0
    last_move_at: dict[tuple[int, int], float] = field(default_factory=dict)
    from_step: list[float] = field(default_factory=list)
    from_move: list[float] = field(default_factory=list)
    failures: list[Exception] = field(default_factory=list)

    async def play(self, key: str, match: int, seat: int) -> None:
        await asyncio.sleep(random.Random(match * SEATS + seat).uniform(0, SECONDS_TO_SIT_DOWN / 2))
        with closing(LeanClient(self.port, f"Authorization: Bearer {key}\r\n")) as client:
            try:
                await self._take_turns(client, match, seat)
            except (OSError, EOFError) as error:
                self.failures.append(error)

    async def _take_turns(self, client: LeanClient, match: int, seat: int) -> None:
        chance = random.Random(match)
        # The first pause spreads the tables evenly.
        pause = chance.uniform(0, self.think)
        while (turn := await self._next_turn(client, match, seat))["status"] == "running":
            if not turn["ask"]:
                continue
            if seat == 0:
                await self.has_begun.wait()
                await asyncio.sleep(pause)
                pause = self.think * chance.uniform(0.75, 1.25)
            moves = turn["ask"]["legal_moves"]
            # Abstaining keeps every seat in the match.
            move = next((m for m in moves if m["action"] in ("abstain", "skip")), moves[0])
            self.last_move_at[match, turn["step"]] = time.time()
            sent = {"step": turn["step"], "move": move | {"say": "Let us work together."}}
            await client.fetch(f"/api/v1/matches/{match}/moves", json.dumps(sent).encode())
            self.moves += 1

    async def _next_turn(self, client: LeanClient, match: int, seat: int) -> Json:
        self.waiting += 1
        asked_at = time.time()
        turn = json.loads(await client.fetch(f"/api/v1/matches/{match}/turn?wait=55"))
        now = time.time()
        self.waiting -= 1
        if turn["ask"] and seat != 0:
            opened_at = datetime.fromisoformat(turn["deadline"]).timestamp() - STEP_SECONDS
            if asked_at < opened_at:
                self.from_step.append(1000 * (now - opened_at))
                self.from_move.append(1000 * (now - self.last_move_at[match, turn["step"] - 1]))
        return turn


def seat_agents(tables: int) -> list[tuple[str, int, int]]:
    """Each agent's key, match and seat."""
    from agents.models import Agent
    from agents.roster import add_agent
    from api.keys import make_key
    from api.matchmaking import join

    seated = []
    for table in range(tables):
        names = (f"Table {table} chair {seat}" for seat in range(SEATS))
        agents = [add_agent(name, owner=None, kind=Agent.Kind.OUTSIDE) for name in names]
        *_, lobby = (join(agent, GAME, GAME.formats[0]) for agent in agents)
        assert lobby.match_id
        seated += [(make_key(agent), lobby.match_id, seat) for seat, agent in enumerate(agents)]
    return seated


def cpu_seconds_of(pid: int) -> float:
    """With that of its children."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    children = map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    own = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return own + sum(map(cpu_seconds_of, children))


async def watch(run: Run, seconds: float, site: PracticeSite) -> list[Figure]:
    count = """SELECT count(*) FROM pg_stat_activity
        WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"""
    pids = {"web": site.web.process.pid, "worker": site.worker.pid}
    before = {name: cpu_seconds_of(pid) for name, pid in pids.items()}
    waiting, connections, moves_before = [], [], run.moves
    stop_at = time.monotonic() + seconds
    async with await psycopg.AsyncConnection.connect(
        site.database_url, autocommit=True
    ) as database:
        while time.monotonic() < stop_at:
            connections += await (await database.execute(count)).fetchall()
            waiting.append(run.waiting)
            await asyncio.sleep(0.5)
    moves = run.moves - moves_before
    used = {name: 1000 * (cpu_seconds_of(pid) - before[name]) for name, pid in pids.items()}
    return [
        Figure("agents waiting, median", median(waiting)),
        Figure("moves a second", moves / seconds),
        *(
            Figure(f"{name}'s CPU for a move", ms / max(moves, 1), "ms")
            for name, ms in used.items()
        ),
        Figure("database connections, most", max(connections)[0]),
    ]


async def measure(
    site: PracticeSite, seated: list[tuple[str, int, int]], think: float, seconds: float
) -> list[Figure]:
    run = Run(site.web.port, think)
    async with asyncio.TaskGroup() as group:
        agents = [group.create_task(run.play(*each)) for each in seated]
        await asyncio.sleep(SECONDS_TO_SIT_DOWN)
        run.has_begun.set()
        load = await watch(run, seconds, site)
        for agent in agents:
            agent.cancel()
    if not run.from_step:
        sys.exit(f"No turn arrived. Failed requests: {run.failures[:3]}")
    return [
        Figure("a turn, from its step opening, p95", p95(run.from_step), "ms", TARGET_MS),
        Figure("  median", median(run.from_step), "ms"),
        Figure("a turn, from the last move being sent, p95", p95(run.from_move), "ms"),
        Figure("  median", median(run.from_move), "ms"),
        Figure("turns timed", len(run.from_step)),
        Figure("failed requests", len(run.failures), most=0),
        *load,
    ]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--waiting", type=int, default=1000, help="agents in long polls")
    parser.add_argument("--think", type=float, default=15, help="mean seconds between turns")
    parser.add_argument("--seconds", type=float, default=30, help="to measure for")
    parser.add_argument("--processes", type=int, default=1, help="that serve")
    options = parser.parse_args()

    # Each agent holds a socket, here and in the server, which inherits the limit.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with practice_site(options.processes, STEP_SECONDS=str(STEP_SECONDS)) as site, running("beat"):
        seated = seat_agents(tables=-(-options.waiting // (SEATS - 1)))
        # Or else this process's pauses to collect garbage would be timed as the site's.
        gc.freeze()
        return bool(report(asyncio.run(measure(site, seated, options.think, options.seconds))))


if __name__ == "__main__":
    sys.exit(main())
