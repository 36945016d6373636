"""Thirty coaches edit, play and read their reviews during a tournament, under `make run`.

Each asks for what a browser would, at a page's own pace, and no two have the same playbook.
One coach first works alone on the idle site, and the class's waits are compared with those.
A new tournament starts whenever one ends, so that every review has one beside it.
"""

import re
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from html import unescape
from http import HTTPStatus
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx2
from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from django.apps import apps
from django.urls import reverse

from bench.figures import Figure, report
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game
from tests.support.environment import set_up_django
from tests.support.processes import WebProcess, wait_for

ALONE = 9
SECONDS_TO_ARRIVE = (0, 10)
SECONDS_TO_EDIT = (10, 40)
LONGEST_WAIT = 900
# As static/pending.js polls.
FIRST_POLL, SLOWING, SLOWEST_FOR_A_PAGE, SLOWEST_FOR_A_PART = 0.7, 1.3, 8, 2
SECONDS_BETWEEN_BOARDS = 2

Waits = dict[str, list[float]]


@dataclass
class Coach:
    name: str
    game: Game
    browser: httpx2.Client
    tournament: str = ""
    waits: Waits = field(default_factory=lambda: defaultdict(list))

    def take_turns(self, playbooks: list[str], pauses: list[float], late: float = 0) -> None:
        time.sleep(late)
        for playbook, pause in zip(playbooks, pauses, strict=True):
            self._open("tournament", self.tournament)
            self._open("dashboard", reverse("dashboard"))
            address = reverse("editor", args=[self.name, self.game])
            editor = self._open("editor", address)
            time.sleep(pause)
            saved = self.browser.post(address, data=_fields(editor) | {"playbook": playbook})
            assert saved.is_redirect, "the playbook was not saved"
            self._read_review(self._play())

    def _open(self, page: str, address: str) -> str:
        reply = self.browser.get(address).raise_for_status()
        self.waits[page].append(reply.elapsed.total_seconds())
        return reply.text

    def _play(self) -> str:
        address = reverse("play", args=[self.name, self.game])
        match = self.browser.post(address, data={"kind": "practice"}).headers["Location"]
        self.browser.get(match).raise_for_status()
        with self.browser.stream("GET", f"{match}stream/") as stream:
            assert "event: over" in stream.iter_lines()
        return match

    def _read_review(self, match: str) -> None:
        began, pause = time.monotonic(), FIRST_POLL
        shown = self._open("replay", match)
        while pending := re.search(r'id="review" data-pending(?: data-from="(.*?)")?', shown):
            assert time.monotonic() < began + LONGEST_WAIT, "a review never came"
            time.sleep(min(pause, SLOWEST_FOR_A_PART if pending[1] else SLOWEST_FOR_A_PAGE))
            pause *= SLOWING
            reply = self.browser.get(unescape(pending[1] or match)).raise_for_status()
            shown = shown if reply.status_code == HTTPStatus.ACCEPTED else reply.text
        self.waits["review"].append(time.monotonic() - began)


def _fields(editor: str) -> dict[str, str]:
    form = BeautifulSoup(editor, "lxml", parse_only=SoupStrainer("form", {"data-autosave": True}))
    hidden = {str(e["name"]): str(e.get("value", "")) for e in form.select("[type=hidden]")}
    return hidden | {str(each["name"]): each.text for each in form.select("textarea")}


def _playbooks(game: Game, random: Random) -> Iterator[str]:
    """From two to six of the house agents' lines."""
    lines = sorted({line for text in game.house_playbooks.values() for line in text.splitlines()})
    seen = set()
    while True:
        chosen = random.sample(lines, random.randint(2, 6))
        if frozenset(chosen) not in seen:
            seen.add(frozenset(chosen))
            yield "\n".join(chosen)


def _seat_the_class(url: str, game: Game, size: int) -> list[Coach]:
    """Return the teacher, and then the class."""
    from accounts.models import Plan
    from clubs.membership import join, start_club
    from tests.support.coaches import CSRF_TOKEN, cookies_of, make_agent

    Plan.objects.update(tournament_calls_a_day=100_000)
    playbooks, club, coaches = _playbooks(load_game("deal"), Random(0)), None, []
    for name in (f"coach{number}" for number in range(size + 1)):
        coach = make_agent(name, f"{name}@example.com", deal=next(playbooks)).owner
        assert coach
        if club:
            join(club, name, coach)
        else:
            club = start_club(coach, "The class")
        cookies, headers = cookies_of(coach), {"X-CSRFToken": CSRF_TOKEN}
        browser = httpx2.Client(base_url=url, cookies=cookies, headers=headers, timeout=120)
        coaches.append(Coach(name, game, browser))
    return coaches


def _open_tournament(teacher: Coach, coaches: list[Coach], **fields: str) -> None:
    """Have the class enter a new round robin of Deal."""
    club = apps.get_model("clubs.Club").objects.get()
    assert club.organiser
    tournament = club.organiser.organised_tournaments.create(
        club=club, game_key="deal", system="round_robin", seed="1", **fields
    )
    teacher.tournament = address = tournament.get_absolute_url()
    for coach in coaches:
        coach.browser.post(f"{address}enter/", data={"agent": coach.name})
        coach.tournament = address
    assert tournament.entries.count() == len(coaches)


class Held(NamedTuple):
    seconds: float
    forecast_error: float
    errors_of_time_left: list[float]


def _hold_tournament(teacher: Coach) -> Held:
    """Start it, and keep the big screen open until it ends."""
    forecast = _seconds_in(teacher.browser.get(teacher.tournament).text, "about <b>")
    began, promises = time.monotonic(), []
    teacher.browser.post(f"{teacher.tournament}go/")
    while _is_playing():
        board = teacher.browser.get(f"{teacher.tournament}screen/").raise_for_status().text
        promises.append((time.monotonic(), _seconds_in(board, "About ")))
        time.sleep(SECONDS_BETWEEN_BOARDS)
    ended = time.monotonic()
    errors = [_off(left, ended - at) for at, left in promises if left]
    return Held(ended - began, _off(forecast, ended - began), errors)


def _is_playing() -> bool:
    return bool(apps.get_model("tournaments.Tournament").objects.filter(status="playing"))


def _tournament_figures(held: list[Held]) -> Iterator[Figure]:
    yield Figure(f"a tournament, median of {len(held)}", median(h.seconds for h in held), "s")
    yield Figure("  its forecast is off by, at worst", max(h.forecast_error for h in held), "×", 2)
    if errors := [error for each in held for error in each.errors_of_time_left]:
        yield Figure("  the time left is off by, median", median(errors), "×", 2)


def _seconds_in(page: str, before: str) -> int:
    found = re.search(rf"{before}(\d+) (second|minute)", page)
    return int(found[1]) * (60 if found[2] == "minute" else 1) if found else 0


def _off(said: float, taken: float) -> float:
    return max(said / taken, taken / said)


def measure(game: Game, size: int, turns: int) -> Iterator[Figure]:
    with TemporaryDirectory() as folder, WebProcess(Path(folder)) as web:
        set_up_django(Path(folder))
        wait_for(lambda: httpx2.get(f"{web.url}/healthz").is_success)
        teacher, *coaches = _seat_the_class(web.url, game, size)
        # So that the page of a tournament has standings, when it is opened alone too.
        _open_tournament(teacher, coaches, breaks="halfway")
        teacher.browser.post(f"{teacher.tournament}go/")
        wait_for(lambda: not _is_playing(), LONGEST_WAIT, pause=1)
        random = Random(1)
        playbooks = _playbooks(game, random)
        # The first turn only warms the site up.
        for count in (1, ALONE):
            first = replace(coaches[0], waits=defaultdict(list))
            first.take_turns([next(playbooks) for _ in range(count)], [0] * count)
        _open_tournament(teacher, coaches)
        with ThreadPoolExecutor(size) as pool:
            working = [
                pool.submit(
                    coach.take_turns,
                    [next(playbooks) for _ in range(turns)],
                    [random.uniform(*SECONDS_TO_EDIT) for _ in range(turns)],
                    random.uniform(*SECONDS_TO_ARRIVE),
                )
                for coach in coaches
            ]
            held = [_hold_tournament(teacher)]
            while not all(each.done() for each in working):
                _open_tournament(teacher, coaches)
                held.append(_hold_tournament(teacher))
            for each in working:
                each.result()
    waits = {name: [s for each in coaches for s in each.waits[name]] for name in first.waits}
    yield from _tournament_figures(held)
    yield from _compared(first.waits, waits)


def _compared(alone: Waits, together: Waits) -> Iterator[Figure]:
    for name, waits in together.items():
        usual = median(alone[name])
        yield Figure(f"{name}: alone, median", 1000 * usual, "ms")
        yield Figure(f"{name}: in the class, median", median(waits) / usual, "×", 3)
        most = 8 if name == "review" else None
        yield Figure(f"{name}: worst of {len(waits)}", max(waits) / usual, "×", most)


def main() -> int:
    parser = ArgumentParser(prog="python -m bench.classroom", description=__doc__)
    parser.add_argument("--game", choices=GAME_KEYS, default="deal", help="that the coaches play")
    parser.add_argument("--coaches", type=int, default=30)
    parser.add_argument("--turns", type=int, default=2, help="of editing, playing and reading")
    options = parser.parse_args()
    return bool(report(measure(load_game(options.game), options.coaches, options.turns)))


if __name__ == "__main__":
    sys.exit(main())
