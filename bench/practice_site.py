"""A site on the practice engine, with a worker and servers of its own on loopback."""

import secrets
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
from django.db import connection

from tests.support.environment import set_up_django
from tests.support.processes import MANAGE, SECONDS_TO_START, WebProcess, wait_for
from tests.support.servers import Postgres, Redis


@dataclass(frozen=True)
class PracticeSite:
    web: WebProcess
    worker: subprocess.Popen[bytes]
    database_url: str


@contextmanager
def running(command: str) -> Iterator[subprocess.Popen[bytes]]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*MANAGE, command], stdout=quiet, stderr=quiet) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def practice_site(web_processes: int = 1, /, **settings: str) -> Iterator[PracticeSite]:
    """Also sets Django up in this process, on the same servers."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        settings |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        settings |= {"SECRET_KEY": secrets.token_hex(), "PRACTICE_PACE": "0"}
        web = WebProcess(folder, **settings)
        web.options = ["--processes", str(web_processes)] if web_processes > 1 else []
        stack.enter_context(web)
        set_up_django(folder, **settings)
        stack.callback(connection.close_pool)  # type: ignore[attr-defined]
        worker = stack.enter_context(running("worker"))
        wait_for(lambda: httpx2.get(f"{web.url}/healthz", timeout=30).is_success, SECONDS_TO_START)
        yield PracticeSite(web, worker, postgres.url)
