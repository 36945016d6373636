"""How long a turn takes to reach agents that wait in long polls, on PostgreSQL and Redis.

    python -m bench.turns --waiting 300

Each table plays Trust with six outside agents. Five move at once and wait, and the sixth thinks.
"""

import json
import os
import random
import re
import statistics
import sys
import time
from argparse import ArgumentParser
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from threading import Event, Thread
from urllib.request import Request, urlopen

import psycopg

from bench.practice_site import practice_site, running
from referee.catalog import load_game
from referee.shapes import Json, JsonObject

GAME = load_game("trust")
SEATS = GAME.seat_count()
STEP_SECONDS = 600
SECONDS_TO_SIT_DOWN = 10
TARGET = 0.25


@dataclass
class Run:
    url: str
    think: float
    has_begun: Event = field(default_factory=Event)
    waiting: set[str] = field(default_factory=set)
    last_move_at: dict[tuple[int, int], float] = field(default_factory=dict)
    from_step: list[float] = field(default_factory=list)
    from_move: list[float] = field(default_factory=list)
    moves: list[int] = field(default_factory=list)
    failures: list[OSError] = field(default_factory=list)

    def call(self, key: str, path: str, body: JsonObject | None = None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, {"Authorization": f"Bearer {key}"})
        with urlopen(request, timeout=70) as reply:
            return json.load(reply)

    def play(self, key: str, match: int, seat: int) -> None:
        chance = random.Random(match)
        # The first pause spreads the tables evenly.
        pause = chance.uniform(0, self.think)
        time.sleep(random.Random(match * SEATS + seat).uniform(0, SECONDS_TO_SIT_DOWN / 2))
        try:
            while (turn := self._next_turn(key, match, seat))["status"] == "running":
                if not turn["ask"]:
                    continue
                if seat == 0:
                    self.has_begun.wait()
                    time.sleep(pause)
                    pause = self.think * chance.uniform(0.75, 1.25)
                moves = turn["ask"]["legal_moves"]
                # Abstaining keeps every seat in the match.
                move = next((m for m in moves if m["action"] in ("abstain", "skip")), moves[0])
                self.last_move_at[match, turn["step"]] = time.time()
                sent = {"step": turn["step"], "move": move | {"say": "Let us work together."}}
                self.call(key, f"/api/v1/matches/{match}/moves", sent)
                self.moves.append(match)
        except OSError as error:
            self.failures.append(error)

    def _next_turn(self, key: str, match: int, seat: int) -> Json:
        self.waiting.add(key)
        asked_at = time.time()
        turn = self.call(key, f"/api/v1/matches/{match}/turn?wait=55")
        now = time.time()
        self.waiting.discard(key)
        if turn["ask"] and seat != 0:
            opened_at = datetime.fromisoformat(turn["deadline"]).timestamp() - STEP_SECONDS
            if asked_at < opened_at:
                self.from_step.append(now - opened_at)
                self.from_move.append(now - self.last_move_at[match, turn["step"] - 1])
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


def threads_of(pid: int) -> int:
    return int(re.findall(r"Threads:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def cpu_seconds_of(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def watch(run: Run, seconds: float, web: int, worker: int, database_url: str) -> None:
    count = """SELECT count(*), count(*) FILTER (WHERE state <> 'idle') FROM pg_stat_activity
        WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"""
    samples, stop_at = [], time.monotonic() + seconds
    cpu_before, moves_before = cpu_seconds_of(web), len(run.moves)
    with psycopg.connect(database_url, autocommit=True) as database:
        while time.monotonic() < stop_at:
            [connections] = database.execute(count)
            samples.append((len(run.waiting), threads_of(web), threads_of(worker), *connections))
            time.sleep(0.5)
    cpu, moves = cpu_seconds_of(web) - cpu_before, len(run.moves) - moves_before
    print(f"Web process: {cpu / seconds:.0%} of a core, for {moves / seconds:.1f} moves a second")
    titles = ("Agents waiting", "Web threads", "Worker threads", "Connections", "... in use")
    for title, values in zip(titles, zip(*samples, strict=True), strict=True):
        print(f"{title}: median {statistics.median(values):.0f}, most {max(values)}")


def report(title: str, times: list[float]) -> float:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{title}: p50 {cuts[49] * 1000:.0f} ms, p95 {cuts[94] * 1000:.0f} ms, n={len(times)}")
    return cuts[94]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--waiting", type=int, default=300, help="agents in long polls")
    parser.add_argument("--think", type=float, default=15, help="mean seconds between turns")
    parser.add_argument("--seconds", type=float, default=30, help="to measure for")
    options = parser.parse_args()

    with practice_site(STEP_SECONDS=str(STEP_SECONDS)) as site, running("beat"):
        seated = seat_agents(tables=-(-options.waiting // (SEATS - 1)))
        run = Run(site.web.url, options.think)
        for each in seated:
            Thread(target=run.play, args=each, daemon=True).start()
        time.sleep(SECONDS_TO_SIT_DOWN)
        run.has_begun.set()
        watch(run, options.seconds, site.web.process.pid, site.worker.pid, site.database_url)
        if run.failures or len(run.from_step) < 2:
            sys.exit(f"{len(run.from_step)} turns arrived. Failed requests: {run.failures[:3]}")
        report("From the last move being sent", run.from_move[:])
        p95 = report("From the step opening", run.from_step[:])
        print(f"The target of {TARGET * 1000:.0f} ms is {'met' if p95 <= TARGET else 'missed'}.")


if __name__ == "__main__":
    main()
