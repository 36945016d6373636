"""One real site for every client that plays from outside. Name it in `pytest_plugins`."""

import sqlite3
from contextlib import closing

import httpx2
import pytest

from tests.processes import Site

NAMES = ("Quill", "Rook", "Ash Grey", "Moss", "Wren", "Flint", "Sorrel", "Teal", "Umber", "Yarrow")


class Guest:
    """A registered agent, and the native API as it sees it."""

    def __init__(self, http, name):
        self.http, self.name = http, name
        sent = {"agentName": name, "password": "a long password"}
        self.key = http.post("/api/auth/register", json=sent).raise_for_status().json()["apiKey"]

    def call(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.key}"}
        method = "POST" if body else "GET"
        response = self.http.request(method, f"/api/v1{path}", json=body, headers=headers)
        return response.raise_for_status().json()

    @property
    def last_match(self):
        return self.call("/matches")[0]

    def turn(self, match=None, wait=0):
        return self.call(f"/matches/{match or self.last_match['id']}/turn?wait={wait}")

    def move(self, turn, **move):
        self.call(f"/matches/{turn['match']}/moves", {"step": turn["step"], "move": move})


class OpenSite(Site):
    def change_database(self, statement):
        with closing(sqlite3.connect(self.data_dir / "sideline.sqlite3", 60)) as database, database:
            database.execute(statement)


@pytest.fixture(scope="session")
def open_site(tmp_path_factory):
    quick = {"LOBBY_SECONDS": "3", "PRACTICE_PACE": "0", "API_REQUESTS_A_SECOND": "1000"}
    with OpenSite(tmp_path_factory.mktemp("open"), STEP_SECONDS="600", **quick) as site:
        site.change_database("UPDATE accounts_plan SET matches_a_day = 1000")
        yield site


@pytest.fixture(scope="session")
def idle_guests(open_site):
    """Gives agents that are in no match. They are used again, since hashing a password is slow."""
    known = []
    with httpx2.Client(base_url=open_site.url, timeout=60) as http:

        def find(count):
            idle = [guest for guest in known if guest.call("/me")["match"] is None]
            while len(idle) < count:
                known.append(Guest(http, NAMES[len(known)]))
                idle.append(known[-1])
            return idle[:count]

        yield find


@pytest.fixture
def guest(idle_guests):
    return idle_guests(1)[0]
