"""The production layout: a web process, workers and beat, on this test process's servers."""

import os
import signal
from contextlib import contextmanager
from itertools import count

from django.conf import settings
from django.urls import reverse

from matches.models import Match
from referee.catalog import load_game
from tests.processes import Site, Visitor
from tests.support.coaches import CSRF_TOKEN, cookies_of, make_agent
from tests.support.processes import Workers, wait_for

LEASE_SECONDS = 2
CALLS_A_MINUTE = 2000


class Cluster(Workers):
    def __init__(self, folder, model):
        shared = {
            "DATABASE_URL": settings.DATABASE_URL,
            "REDIS_URL": settings.REDIS_URL,
            "SECRET_KEY": settings.SECRET_KEY,
            "GEMINI_API_KEY": "web",
            "GOOGLE_GEMINI_BASE_URL": model.url,
            # Checked and counted as on a real site, and never reached.
            "DAILY_BUDGET_USD": "1000",
            "LEASE_SECONDS": str(LEASE_SECONDS),
            "MODEL_CALLS_A_MINUTE": str(CALLS_A_MINUTE),
        }
        super().__init__(folder, **shared)
        self.model, self.site = model, Site(folder, **shared)
        self._numbers = count(1)

    def wait_until_ready(self):
        super().wait_until_ready()
        wait_for(lambda: self.down() == set())

    @contextmanager
    def frozen(self, *names):
        for name in names:
            self.processes[name].send_signal(signal.SIGSTOP)
            # Its other threads run on until the one that takes the signal has had its turn.
            os.waitpid(self.processes[name].pid, os.WUNTRACED)
        try:
            yield
        finally:
            for name in names:
                self.processes[name].send_signal(signal.SIGCONT)

    def down(self):
        with Visitor(self.site.url) as probe:
            parts = probe.get("/healthz").json()
        return {part for part, state in parts.items() if state != "ok"}

    def coach(self, **texts):
        number = next(self._numbers)
        agent = make_agent(f"Quill {number}", f"coach{number}@example.com", **texts)
        return Coach(self.site.url, agent)


class Coach(Visitor):
    def __init__(self, url, agent):
        super().__init__(url)
        self.agent = agent
        self.cookies.update(cookies_of(agent.owner))
        self.headers["X-CSRFToken"] = CSRF_TOKEN

    def click_play(self, game):
        path = reverse("play", args=[self.agent.slug, load_game(game)])
        return self.post(path, follow_redirects=False)

    def play(self, game="mole"):
        page = self.click_play(game)
        assert page.status_code == 302
        return Match.objects.get(pk=page.headers["Location"].split("/")[-2])
