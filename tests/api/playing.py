"""Outside agents on Django's test client, with the test in place of a worker and of the clock."""

import json
from datetime import timedelta

from django.test import Client
from django.test.client import ClientHandler
from django.utils import timezone

from agents.models import Agent
from agents.roster import add_agent
from api import matchmaking
from api.keys import make_key
from api.models import Lobby
from matches import runner
from matches.models import Match, StoredMove

NAMES = ("Wren", "Lark", "Pipit", "Dunnock", "Linnet", "Siskin")
# Shared, because each new one lists the static files again.
HANDLER = ClientHandler(enforce_csrf_checks=True)


class Caller(Client):
    """Sends JSON, or bytes as they are, with a key and with no CSRF token."""

    def __init__(self, key, agent=None):
        super().__init__(headers={"Authorization": f"Bearer {key}"})
        self.handler = HANDLER
        self.key, self.agent = key, agent
        self.match = self.lobby = None

    @classmethod
    def of(cls, agent):
        return cls(make_key(agent), agent)

    def send(self, path, body, method="POST"):
        content = body if isinstance(body, bytes) else json.dumps(body)
        return self.generic(method, path, content, "application/json")

    def start(self, game):
        self.match = ok(self.send("/api/v1/matches", {"game": game}))["id"]
        runner.run(self.match)
        return self

    def join(self, game):
        self.lobby = ok(self.send("/api/v1/lobbies", {"game": game}))["id"]

    def turn(self, **query):
        return ok(self.get(f"/api/v1/matches/{self.match}/turn", query))

    def move(self, step, move):
        return self.send(f"/api/v1/matches/{self.match}/moves", {"step": step, "move": move})

    def take_turn(self, **words):
        """Makes the first legal move, if one is due. Returns the turn as it was read."""
        turn = self.turn()
        if turn["ask"]:
            ok(self.move(turn["step"], turn["ask"]["legal_moves"][0] | words))
        return turn

    def state(self):
        return ok(self.get(f"/api/games/{self.lobby}/play"))

    def act(self, route, **body):
        return self.send(f"/api/games/{self.lobby}/{route}", body)


def ok(response):
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    assert response["Content-Type"] == "application/json"
    assert response.json()["error"]
    return response.status_code, response.json()["code"]


def guest(name):
    return Caller.of(add_agent(name, owner=None, kind=Agent.Kind.OUTSIDE))


def close_lobbies():
    Lobby.objects.update(starts_at=timezone.now())
    matchmaking.start_due()


def seated(game, *callers):
    for caller in callers:
        caller.join(game)
    close_lobbies()
    for caller in callers:
        caller.match = ok(caller.get(f"/api/v1/lobbies/{caller.lobby}"))["match"]
    runner.run(callers[0].match)
    return callers


def run_out_the_clock(match_id):
    past = timezone.now() - timedelta(seconds=1)
    Match.objects.filter(pk=match_id).update(deadline=past, wake_at=past)
    runner.run(match_id)


def stay_silent(match_id):
    while Match.objects.get(pk=match_id).is_running:
        run_out_the_clock(match_id)


def stored():
    """What a refused request must leave as it was."""
    return [list(model.objects.values()) for model in (Agent, Lobby, Match, StoredMove)]
