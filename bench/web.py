"""Pages a second from one web process and from several, on PostgreSQL and Redis.

python -m bench.web --processes 1 2
"""

import asyncio
import secrets
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import Figure, report
from bench.lean_client import LeanClient
from tests.support.processes import WebProcess
from tests.support.servers import Postgres, Redis

VISITORS = 16
PATH = "/agents/pip/"
# Long enough for every process to start.
SECONDS_TO_WARM_UP = 10


async def visit(port: int, until: float) -> int:
    pages = 0
    while time.monotonic() < until:
        # A connection for each page, as deploy/nginx.conf makes.
        with closing(LeanClient(port)) as client:
            await client.fetch(PATH)
        pages += 1
    return pages


async def pages_a_second(port: int, seconds: float) -> float:
    started = time.monotonic()
    pages = await asyncio.gather(*(visit(port, started + seconds) for _ in range(VISITORS)))
    return sum(pages) / (time.monotonic() - started)


def measure(counts: Sequence[int], seconds: float) -> Iterator[Figure]:
    rates = []
    with TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        servers = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        web = WebProcess(Path(folder), SECRET_KEY=secrets.token_hex(), **servers)
        for count in counts:
            web.options, web.port = ["--processes", str(count)], 0
            with web:
                asyncio.run(pages_a_second(web.port, SECONDS_TO_WARM_UP))
                rates.append(asyncio.run(pages_a_second(web.port, seconds)))
            yield Figure(f"a house agent's page, --processes {count}", rates[-1], "a second")
    yield Figure(f"{counts[-1]} against {counts[0]}", rates[-1] / rates[0], "×")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, nargs="+", default=[1, 2], metavar="N")
    parser.add_argument("--seconds", type=float, default=15, help="to measure each for")
    options = parser.parse_args()
    return report(measure(options.processes, options.seconds))


if __name__ == "__main__":
    sys.exit(main())
