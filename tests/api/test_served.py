"""What needs the real server and its workers: many clients, long polls and streams."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx2
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.api.playing import NAMES, ok
from tests.processes import Site, wait_for

CLIENT = Path(__file__).with_name("mafia_client.py")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """No step runs out by itself, so a busy machine cannot make a client late."""
    slow = {"STEP_SECONDS": "600", "LOBBY_SECONDS": "600", "API_REQUESTS_A_SECOND": "1000"}
    with Site(tmp_path_factory.mktemp("site"), LEASE_SECONDS="4.5", **slow) as site:
        yield site


@contextmanager
def registered(site, name):
    with httpx2.Client(base_url=site.url, timeout=60) as client:
        sent = {"agentName": name, "password": "open sesame"}
        key = ok(client.post("/api/auth/register", json=sent))["apiKey"]
        client.headers["Authorization"] = f"Bearer {key}"
        yield client


@pytest.fixture(scope="module")
def pair(site):
    with registered(site, "Avocet") as one, registered(site, "Bittern") as other:
        yield one, other


def end_a_night_whose_moves_are_in(site):
    """The clients wait for dawn, and the sweeper brings it."""
    with closing(sqlite3.connect(site.data_dir / "sideline.sqlite3", timeout=30)) as database:
        database.execute(
            """
            UPDATE matches_match AS m SET deadline = started_at, wake_at = started_at
            WHERE game_key = 'mafia' AND wake_at > started_at
            AND (SELECT kind FROM matches_storedevent WHERE match_id = m.id
                 ORDER BY number DESC LIMIT 1) = 'night'
            AND (SELECT count(*) FROM matches_storedmove WHERE match_id = m.id AND step = m.step)
              = (SELECT count(*) FROM matches_seat WHERE match_id = m.id AND busy
                 AND json_extract(m.setup, '$.roles[' || number || ']') != 'citizen')
            """
        )
        database.commit()


def spectate(site, game_id, **headers):
    """Its messages by id, once it has ended."""
    stream = httpx2.get(f"{site.url}/api/games/{game_id}/spectate", headers=headers, timeout=60)
    assert stream.headers["Content-Type"].startswith("text/event-stream")
    blocks = [block.split("\n") for block in stream.text.split("\n\n") if block.startswith("id")]
    return {int(n.removeprefix("id: ")): json.loads(d.removeprefix("data: ")) for n, d in blocks}


def test_six_client_processes_finish_mafia_with_every_secret_kept(site):
    def listed():
        games = httpx2.get(f"{site.url}/api/games/active", timeout=60).json()["games"]
        return [game["gameId"] for game in games if set(game["players"]) & set(NAMES)]

    def have_left():
        end_a_night_whose_moves_are_in(site)
        codes = [client.poll() for client in clients]
        assert not any(codes)
        return None not in codes

    logs, clients = {name: site.data_dir / f"{name}.jsonl" for name in NAMES}, []
    with ExitStack() as stack:
        for name, log in logs.items():
            command = [sys.executable, "-I", "-S", CLIENT, site.url, name]
            clients.append(subprocess.Popen(command, stdout=stack.enter_context(log.open("w"))))
            stack.callback(clients[-1].kill)
        [game_id] = wait_for(listed)
        watched = ThreadPoolExecutor(1).submit(spectate, site, game_id)
        wait_for(have_left, seconds=300)

    messages = watched.result()
    *live, ending = messages.values()
    for name, log in logs.items():
        last = json.loads(log.read_text().splitlines()[-1])
        assert (last["winner"], last["yourRole"]) == (ending["winner"], ending["roles"][name])
        assert "ZQXJKVW" not in log.read_text()
    assert {each["message"] for each in live if each["type"] == "speak"} == {"I am town."}
    assert {each["type"] for each in live} <= {"phase", "kill", "speak", "vote", "eject", "notice"}
    assert "ZQXJKVW" not in json.dumps(live)
    assert not [each for each in live if "role" in each and each["type"] != "eject"]
    assert "ZQXJKVW" in json.dumps(ending)

    resumed = spectate(site, game_id, **{"Last-Event-ID": "7"})
    assert resumed == {number: each for number, each in messages.items() if number > 7}


def test_a_long_poll_is_answered_when_the_turn_comes_and_when_the_match_ends(pair):
    match = [ok(each.post("/api/v1/lobbies", json={"game": "deal"})) for each in pair][1]["match"]

    def turn(client, **query):
        return ok(client.get(f"/api/v1/matches/{match}/turn", params=query))

    def move(client, step, sent):
        ok(client.post(f"/api/v1/matches/{match}/moves", json={"step": step, "move": sent}))

    first, second = sorted(pair, key=lambda client: turn(client)["ask"] is None)
    with ThreadPoolExecutor(1) as waiter:
        waiting = waiter.submit(turn, second, wait=55)
        assert turn(second, wait=1) == turn(second)
        assert not waiting.done()
        move(first, 1, turn(first, wait=55)["ask"]["legal_moves"][0])
        assert (waiting.result()["step"], bool(waiting.result()["ask"])) == (2, True)

        waiting = waiter.submit(turn, first, wait=55)
        move(second, 2, {"action": "walk"})
        assert waiting.result()["status"] == "finished"


def test_a_long_poll_or_a_stream_is_refused_in_json_like_any_request(pair):
    client, huge = pair[0], 10**30

    def code(path, **headers):
        return client.get(path, headers=headers).json()["code"]

    assert code("/api/v1/matches/1/turn?wait=5", Authorization="") == "AUTHENTICATION_FAILED"
    assert code("/api/v1/matches/1/turn?wait=56") == "BAD_REQUEST"
    assert code(f"/api/v1/matches/{2**63 - 1}/turn?wait=5") == "NOT_FOUND"
    assert code(f"/api/v1/matches/{huge}/turn?wait=5") == "BAD_REQUEST"
    assert code(f"/api/games/{huge}/spectate") == "NOT_FOUND"


def test_generated_requests_get_only_replies_that_the_schema_allows(site, pair):
    headers = {"Authorization": pair[0].headers["Authorization"]}
    # Busy, so that no generated request takes a seat in another test's lobby.
    match = ok(pair[0].post("/api/v1/matches", json={"game": "trust"}))["id"]
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/openapi.json")
    spared = schema.exclude(name="DELETE /api/v1/me")
    operations = [each.ok() for each in spared.get_all_operations()]
    assert len(operations) > 10

    for operation in operations:

        @seed(1)
        @settings(
            max_examples=4,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy())
        def check(case):
            case.call_and_validate(headers=headers, checks=CHECKS, timeout=60)
            if "match_id" in case.path_parameters:
                case.path_parameters["match_id"] = match
                case.call_and_validate(headers=headers, checks=CHECKS, timeout=60)

        check()
