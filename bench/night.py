"""A night of autoplay on the practice engine, on PostgreSQL, while somebody keeps clicking Play."""

import os
import resource
import secrets
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django
import httpx2

from bench.servers import SECONDS_TO_START, Postgres, Redis, free_port

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
SECONDS_BETWEEN_CLICKS = 2


@contextmanager
def running(*arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    with Path(os.environ["DATA_DIR"], f"{arguments[0]}.log").open("w") as log:
        process = subprocess.Popen([sys.executable, MANAGE, *arguments], stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Nothing happened in {SECONDS_TO_START} seconds.")
        time.sleep(0.02)


def is_up(browser: httpx2.Client) -> bool:
    try:
        return browser.get("/").is_success
    except httpx2.ConnectError:
        return False


def add_coaches(agents: int) -> str:
    """That many with autoplay on, and one who clicks, whose session it returns."""
    from django.test import Client

    from accounts.coaches import find_or_add_coach
    from accounts.models import Plan
    from agents.roster import add_agent
    from ladder.models import Entry
    from playbooks.versions import save_texts
    from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
    from referee.catalog import all_games

    texts = {game.key: game.starter_playbook for game in all_games()}
    texts |= {"persona": PERSONA_TEMPLATES["Survivor"], "general": GENERAL_PLAYBOOK}
    for name in [*(f"sleeper{number}" for number in range(agents)), "clicker"]:
        coach, _ = find_or_add_coach(f"{name}@example.com")
        agent = add_agent(name, owner=coach)
        save_texts(agent, texts)
        Entry.objects.create(agent=agent, autoplay=name != "clicker")
    coach.plan = Plan.objects.create(name="Clicker", matches_a_day=10_000)
    coach.save()
    client = Client()
    client.force_login(coach)
    return client.cookies["sessionid"].value


def click_play(browser: httpx2.Client) -> float:
    """Seconds from the click until the match's first move is stored."""
    from matches.models import Match

    clicked = time.monotonic()
    address = browser.post("/agents/clicker/play/deal/").headers["Location"]
    match = Match.objects.filter(pk=address.split("/")[-2])
    wait_until(match.filter(step__gt=1).exists)
    seconds = time.monotonic() - clicked
    wait_until(match.filter(status=Match.Status.FINISHED).exists)
    return seconds


def play_night(agents: int, workers: int, site: ExitStack) -> tuple[float, list[float]]:
    """The night's seconds, from the command's start to its last recap, and each click's."""
    port, csrf = free_port(), secrets.token_hex(16)
    browser = httpx2.Client(
        base_url=f"http://127.0.0.1:{port}",
        cookies={"sessionid": add_coaches(agents), "csrftoken": csrf},
        headers={"X-CSRFToken": csrf},
        timeout=SECONDS_TO_START,
        trust_env=False,
    )
    site.enter_context(running("up", "--port", str(port)))
    for _ in range(workers):
        site.enter_context(running("worker"))
    wait_until(lambda: is_up(browser))
    click_play(browser)

    began, clicks = time.monotonic(), []
    night = site.enter_context(running("night"))
    while True:
        try:
            status = night.wait(SECONDS_BETWEEN_CLICKS)
        except subprocess.TimeoutExpired:
            clicks.append(click_play(browser))
        else:
            if status:
                raise RuntimeError(Path(os.environ["DATA_DIR"], "night.log").read_text()[-2000:])
            return time.monotonic() - began, clicks


def measure(agents: int, workers: int) -> str:
    """Needs a process of its own, since Django reads its settings once."""
    with TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        # Nothing of the operator's, so that no key is spent and no mail is sent.
        kept = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        os.environ.clear()
        os.environ.update(
            kept,
            DJANGO_SETTINGS_MODULE="config.settings",
            ENV_FILE=os.devnull,
            DATA_DIR=folder,
            DATABASE_URL=postgres.url,
            REDIS_URL=redis.url,
            SECRET_KEY=secrets.token_hex(32),
            PRACTICE_PACE="0",
        )
        django.setup()
        from django.core.management import call_command

        from ladder.models import RatedMatch, Recap

        call_command("migrate", verbosity=0)
        with ExitStack() as site:
            seconds, clicks = play_night(agents, workers, site)
        rated, recaps = RatedMatch.objects.count(), Recap.objects.exclude(sent_at=None).count()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (
        f"| {agents} | {rated} | {recaps} | {seconds:.0f} | {seconds / agents:.2f} "
        f"| {used.ru_utime + used.ru_stime:.0f} "
        f"| {len(clicks)} | {median(clicks):.2f} | {max(clicks):.2f} |"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, nargs="+", default=[250, 1000])
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    print(
        "| agents | matches rated | recaps sent | night, s | s an agent | CPU of all, s "
        "| Play clicks | median, s | slowest, s |"
    )
    for agents in options.agents:
        with ProcessPoolExecutor(1, get_context("spawn")) as own_process:
            print(own_process.submit(measure, agents, options.workers).result(), flush=True)


if __name__ == "__main__":
    main()
