"""`up --processes`, as an operator starts, stops and loses it."""

import os
import re
import signal
import socket
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import pytest

from tests.processes import manage
from tests.support.processes import MANAGE, SECONDS_TO_START, WebProcess, wait_for

HOST = "127.0.0.2"


@pytest.fixture(scope="module")
def shared(servers):
    postgres, redis = servers
    database = postgres.add_database("several")
    return {"DATABASE_URL": database, "REDIS_URL": redis.url, "SECRET_KEY": "for tests"}


@pytest.fixture
def web(shared, tmp_path):
    # In a process group of its own, as in a terminal, even if the tests are run by nohup.
    program = ["setsid", "env", "--default-signal=HUP", *MANAGE]
    web = WebProcess(tmp_path, program=program, OPEN_REGISTRATION="true", **shared)
    # Not a loopback name, so only `up` itself can allow it.
    web.options = ["--processes", "2", "--host", HOST]
    with web:
        wait_for(lambda: len(children_of(web)) == 2, SECONDS_TO_START)
        for child in children_of(web):
            with served_by(web, child) as client:
                assert client.get("/").status_code == 200
        yield web


def children_of(web):
    """Those that serve. Python starts one more, to track resources."""
    pids = Path(f"/proc/{web.process.pid}/task/{web.process.pid}/children").read_text().split()
    return {int(pid) for pid in pids if "spawn_main" in read(pid, "cmdline")}


def read(pid, name):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""


def is_alive(pid):
    return bool(re.search(r"State:\s+[^Z\s]", read(pid, "status")))


@contextmanager
def served_by(web, child):
    """A client whose connection that child has taken, since the others are held still."""
    others = children_of(web) - {child}
    for pid in others:
        os.kill(pid, signal.SIGSTOP)
        wait_for(lambda pid=pid: "(stopped)" in read(pid, "status"))
    try:
        url = f"http://{HOST}:{web.port}"
        with httpx2.Client(base_url=url, timeout=SECONDS_TO_START, trust_env=False) as client:
            yield client
    finally:
        for pid in others:
            os.kill(pid, signal.SIGCONT)


def test_the_processes_share_one_limit_and_a_dead_one_is_replaced(web):
    def register(child):
        with served_by(web, child) as client:
            sent = {"agentName": "Avocet", "password": "open sesame"}
            return [client.post("/api/auth/register", json=sent).status_code for _ in range(3)]

    first, second = children_of(web)
    # Held still, or it might ping the child as that dies, and wait a minute for the answer.
    web.process.send_signal(signal.SIGSTOP)
    wait_for(lambda: "(stopped)" in read(web.process.pid, "status"))
    # A name may be tried five times a minute.
    assert register(first) + register(second) == [200] * 5 + [429]
    assert (web.data_dir / "address").read_text() == f"http://{HOST}:{web.port}"

    os.kill(first, signal.SIGKILL)
    wait_for(lambda: not is_alive(first) and "Threads:\t1\n" in read(first, "status"))
    web.process.send_signal(signal.SIGCONT)
    [third] = wait_for(lambda: children_of(web) - {first, second})
    with served_by(web, third) as client:
        assert client.get("/").status_code == 200


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_no_process_outlives_the_first(web, stop):
    children = children_of(web)
    # Ctrl-C goes to the whole group.
    (os.killpg if stop == signal.SIGINT else os.kill)(web.process.pid, stop)
    assert web.process.wait(60) == (0 if stop in (signal.SIGINT, signal.SIGTERM) else -stop)
    wait_for(lambda: not any(map(is_alive, children)))
    socket.create_server((HOST, web.port)).close()
    assert "Traceback" not in web.terminal.read_text()


@pytest.mark.parametrize("missing", ["DATABASE_URL", "REDIS_URL"])
def test_several_processes_need_both_servers(shared, tmp_path, missing):
    refused = manage(tmp_path, "up", "--processes", "2", **shared | {missing: ""})
    assert refused.returncode == 1
    assert "need DATABASE_URL and REDIS_URL" in refused.stderr
