"""The production layout: a web process, workers and beat, on this test process's servers."""

import signal
import subprocess
from contextlib import contextmanager
from itertools import count

from django.conf import settings
from django.urls import reverse

from matches.models import Match
from referee.catalog import load_game
from tests.making import client_of, make_agent
from tests.processes import MANAGE, SECONDS_TO_START, Site, Visitor, environment, wait_for

LEASE_SECONDS = 2
CALLS_A_MINUTE = 2000
CSRF_TOKEN = "c" * 32


class Cluster:
    def __init__(self, folder, model):
        self.folder, self.model = folder, model
        self.settings = {
            "DATABASE_URL": settings.DATABASE_URL,
            "REDIS_URL": settings.REDIS_URL,
            "SECRET_KEY": settings.SECRET_KEY,
            "GEMINI_API_KEY": "web",
            "GOOGLE_GEMINI_BASE_URL": model.url,
            "LEASE_SECONDS": str(LEASE_SECONDS),
            "MODEL_CALLS_A_MINUTE": str(CALLS_A_MINUTE),
        }
        self.site = Site(folder, **self.settings)
        self.processes = {}
        self._earlier_starts = {}
        self._numbers = count(1)

    def start(self, name):
        """`beat`, or a worker. A worker's name is its key, so the model can tell who is asking."""
        command = [*MANAGE, "beat" if name == "beat" else "worker"]
        env = environment(self.folder, **self.settings | {"GEMINI_API_KEY": name})
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        self._earlier_starts[name] = self._starts_of(name)

    def wait_until_ready(self):
        earlier = self._earlier_starts.items()
        wait_for(lambda: all(self._starts_of(name) > n for name, n in earlier), SECONDS_TO_START)
        wait_for(lambda: self.down() == set())

    def _starts_of(self, name):
        return (self.folder / f"{name}.log").read_text().count('"Started: ')

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    @contextmanager
    def frozen(self, *names):
        for name in names:
            self.processes[name].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            for name in names:
                self.processes[name].send_signal(signal.SIGCONT)

    def close(self):
        for name in list(self.processes):
            self.kill(name)

    def log_lines(self):
        logs = self.folder.glob("*.log")
        return [line for log in logs for line in log.read_text().splitlines()]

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
        session = client_of(agent.owner).cookies[settings.SESSION_COOKIE_NAME].value
        self.cookies.update({"sessionid": session, "csrftoken": CSRF_TOKEN})
        self.headers["X-CSRFToken"] = CSRF_TOKEN

    def click_play(self, game):
        path = reverse("play", args=[self.agent.slug, load_game(game)])
        return self.post(path, follow_redirects=False)

    def play(self, game="mole"):
        page = self.click_play(game)
        assert page.status_code == 302
        return Match.objects.get(pk=page.headers["Location"].split("/")[-2])
