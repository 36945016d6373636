"""A night of autoplay on the practice engine, on PostgreSQL, while somebody keeps clicking Play."""

import resource
import subprocess
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

import httpx2

from bench.practice_site import practice_site, running
from tests.support.processes import wait_for

SECONDS_BETWEEN_CLICKS = 2


def add_coaches(agents: int, url: str) -> httpx2.Client:
    """That many with autoplay on, and one who clicks, whose browser it returns."""
    from accounts.models import Plan
    from competitions.ladder.models import LadderEntry
    from tests.support.coaches import CSRF_TOKEN, cookies_of, make_agent

    for name in (f"sleeper{number}" for number in range(agents)):
        LadderEntry.objects.create(agent=make_agent(name, f"{name}@example.com"), autoplay=True)
    coach = make_agent("clicker", "clicker@example.com").owner
    assert coach
    coach.plan = Plan.objects.create(name="Clicker", matches_a_day=10_000)
    coach.save()
    headers = {"X-CSRFToken": CSRF_TOKEN}
    return httpx2.Client(base_url=url, cookies=cookies_of(coach), headers=headers, timeout=60)


def click_play(browser: httpx2.Client) -> float:
    """Seconds from the click until the match's first move is stored."""
    from matches.models import Match

    clicked = time.monotonic()
    address = browser.post("/agents/clicker/play/deal/").headers["Location"]
    match = Match.objects.filter(pk=address.split("/")[-2])
    wait_for(match.filter(step__gt=1).exists, pause=0.02)
    seconds = time.monotonic() - clicked
    wait_for(match.finished().exists)
    return seconds


def play_night(browser: httpx2.Client) -> tuple[float, list[float]]:
    """The night's seconds, from the command's start to its last recap, and each click's."""
    click_play(browser)
    began, clicks = time.monotonic(), []
    with running("night") as night:
        while True:
            try:
                status = night.wait(SECONDS_BETWEEN_CLICKS)
            except subprocess.TimeoutExpired:
                clicks.append(click_play(browser))
            else:
                assert status == 0, "the night command failed"
                return time.monotonic() - began, clicks


def measure(agents: int) -> str:
    """Needs a process of its own, since Django reads its settings once."""
    with practice_site() as site:
        from competitions.ladder.models import RatedMatch, Recap

        seconds, clicks = play_night(add_coaches(agents, site.web.url))
        rated, recaps = RatedMatch.objects.count(), Recap.objects.exclude(sent_at=None).count()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (
        f"| {agents} | {rated} | {recaps} | {seconds:.0f} | {seconds / agents:.2f} "
        f"| {used.ru_utime + used.ru_stime:.0f} "
        f"| {len(clicks)} | {median(clicks):.2f} | {max(clicks):.2f} |"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, nargs="+", default=[100, 1000])
    options = parser.parse_args()
    print(
        "| agents | matches rated | recaps sent | night, s | s an agent | CPU of all, s "
        "| Play clicks | median, s | slowest, s |"
    )
    for agents in options.agents:
        with ProcessPoolExecutor(1, get_context("spawn")) as own_process:
            print(own_process.submit(measure, agents).result(), flush=True)


if __name__ == "__main__":
    main()
