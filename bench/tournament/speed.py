"""A tournament of Deal on the practice bots, while pages are watched and somebody clicks Play."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

import httpx2

from bench.night import SECONDS_BETWEEN_CLICKS, add_coaches, click_play
from bench.practice_site import practice_site
from bench.ratings import mixed_playbooks
from tests.support.environment import set_up_django
from tests.support.processes import WebProcess

# As the pages ask.
SECONDS_BETWEEN_LOOKS = {"": 5, "screen/": 2, "screen/featured/": 3}


def room(entrants: int) -> str:
    """As `make run` serves it: one process, on SQLite."""
    with TemporaryDirectory() as folder, WebProcess(Path(folder), PRACTICE_PACE="0") as web:
        set_up_django(Path(folder))
        return _measure(web.url, entrants, "round_robin", None, phones=entrants)


def swiss(entrants: int) -> str:
    with practice_site() as site:
        return _measure(site.web.url, entrants, "swiss", 11, phones=0)


def _measure(url: str, entrants: int, system: str, rounds: int | None, phones: int) -> str:
    from accounts.models import Plan
    from clubs.membership import join, start_club
    from competitions.tournaments.entries import enter
    from competitions.tournaments.models import Tournament
    from referee.catalog import load_game
    from tests.support.coaches import cookies_of, make_agent

    clicker = add_coaches(0, url)
    organiser = Plan.objects.get(name="Clicker").coaches.get()
    Plan.objects.update(tournament_calls_a_day=10_000)
    club = start_club(organiser, "The club")
    tournament = Tournament.objects.create(
        club=club, organiser=organiser, game_key="deal", system=system, rounds=rounds, seed="1"
    )
    watchers = [(cookies_of(organiser), page) for page in ("screen/", "screen/featured/")]
    for number, texts in enumerate(mixed_playbooks(load_game("deal"), entrants, Random(1))):
        agent = make_agent(f"agent{number}", f"{number}@example.com", deal=texts.playbook)
        assert agent.owner
        join(club, agent.name, agent.owner)
        enter(tournament.pk, agent)
        watchers += [(cookies_of(agent.owner), "")] * (number < phones)

    home, over = url + tournament.get_absolute_url(), Event()
    click_play(clicker)
    with ThreadPoolExecutor(len(watchers)) as pool:
        looking = [pool.submit(_watch, home, *each, over, n) for n, each in enumerate(watchers)]
        began, clicks = time.monotonic(), []
        try:
            clicker.post(f"{home}go/")
            while Tournament.objects.unfinished().exists():
                clicks.append(click_play(clicker))
                time.sleep(SECONDS_BETWEEN_CLICKS)
            seconds = time.monotonic() - began
        finally:
            over.set()
    looks = [each for watcher in looking for each in watcher.result()]
    matches = tournament.matches.filter(match__status="finished").count()
    return (
        f"{entrants} entrants, {matches} matches: {seconds:.0f} s, or "
        f"{1000 * seconds / matches:.0f} ms a match. {len(clicks)} Play clicks: median "
        f"{median(clicks):.2f} s, {sum(each > 1 for each in clicks)} over a second, "
        f"slowest {max(clicks):.2f} s. {len(looks)} pages: median "
        f"{median(looks):.2f} s, slowest {max(looks):.2f} s."
    )


def _watch(home: str, cookies: dict[str, str], page: str, over: Event, seed: int) -> list[float]:
    pause, looks = SECONDS_BETWEEN_LOOKS[page], []
    with httpx2.Client(cookies=cookies, timeout=60) as browser:
        over.wait(Random(seed).uniform(0, pause))
        while not over.wait(pause):
            looks.append(browser.get(home + page).raise_for_status().elapsed.total_seconds())
    return looks
