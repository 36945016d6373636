"""Coaches who play each other, delete their accounts and sign up again, all through the pages."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from random import Random

import httpx2
from django.urls import resolve, reverse
from django.utils import timezone

from accounts.allowance import holder_of
from agents.models import Agent
from bench.speed.deployment import Deployment
from competitions.ladder.models import LadderEntry
from matches.challenges import challenge_token
from matches.start import running_match
from referee.catalog import load_game
from tests.support.coaches import CSRF_TOKEN, cookies_of, make_agent

# Every agent says this line, which holds each one's name and a phrase of each one's playbook.
NAMES = ("Will", "Mark", "Hope", "Grace", "Bill", "Pat", "Rob", "Sue", "Dawn", "May", "Jack", "Art")
LINE = (
    "I will take a book, so mark it on the bill. I can move a little, and I hope you may have "
    "the grace not to rob or sue me by dawn, or pat the jack for art."
)
PLAYBOOK = 'Say "I can move a little" when the talks stall.'
DELETIONS_A_MATCH = 0.15


@dataclass
class Account:
    agent: Agent
    email: str
    holder: str
    headers: dict[str, str]
    left_at: datetime | None = None


@dataclass(frozen=True)
class Start:
    account: Account
    cost: int


class Coaches:
    """It keeps its own record of what happened, for the checks to hold the site to."""

    def __init__(self, site: Deployment, random: Random) -> None:
        self.site, self.random, self._numbers = site, random, count(1)
        self.here = {name: self._sign_up(name) for name in NAMES}
        self.left: list[Account] = []
        self.starts: dict[int, Start] = {}
        self.server_errors: list[str] = []

    def take_a_turn(self) -> None:
        idle = [each for each in self.here.values() if not running_match(each.agent)]
        if not idle:
            time.sleep(0.2)
        elif self.random.random() < DELETIONS_A_MATCH:
            self._leave(self.random.choice(NAMES), player=self.random.choice(idle))
        else:
            self._play(self.random.choice(idle))

    def send(self, account: Account, path: str, **data: str) -> httpx2.Response:
        method = "POST" if data else "GET"
        page = self.site.browser.request(method, path, headers=account.headers, data=data)
        if page.is_server_error:
            self.server_errors.append(f"{page.status_code} for {path}")
        return page

    def _sign_up(self, name: str) -> Account:
        """Under the same address as before. The name stays taken until its agent is erased."""
        email = f"{name.lower()}@example.com"
        if Agent.objects.filter(name=name).exists():
            name = f"{name} {next(self._numbers)}"
        agent = make_agent(name, email, general=PLAYBOOK)
        assert agent.owner
        LadderEntry.objects.create(agent=agent, takes_all_comers=True)
        cookies = "; ".join(map("=".join, cookies_of(agent.owner).items()))
        headers = {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN}
        return Account(agent, email, holder_of(agent.owner), headers)

    def _play(self, account: Account) -> None:
        game, slug = load_game(self.random.choice(["deal", "deal", "mole"])), account.agent.slug
        friend = self.random.choice([each for each in self.here.values() if each != account])
        play = reverse("play", args=[slug, game])
        challenge = reverse("challenge", args=[game, challenge_token(friend.agent, game)])
        path, kind = self.random.choice(
            [(play, "play"), (play, "ranked"), (challenge, "challenge")]
        )
        page = self.send(account, path, agent=slug, kind=kind)
        if page.is_redirect:
            place = resolve(httpx2.URL(page.headers["Location"]).path)
            if match_id := place.kwargs.get("match_id"):
                self.starts.setdefault(match_id, Start(account, game.formats[0].cost))

    def _leave(self, name: str, player: Account) -> None:
        """With a double click, while someone presses Play: now and then the leaver."""
        leaver = self.here[name]
        leaver.left_at = timezone.now()
        with ThreadPoolExecutor(2) as pool:
            path = reverse("delete-account")
            clicks = [pool.submit(self.send, leaver, path, sure="on") for _ in range(2)]
            self._play(player)
        for click in clicks:
            click.result()
        self.left.append(leaver)
        self.here[name] = self._sign_up(name)
