"""A real site and the machine under it: its network, its open files and its disk."""

import re
import resource
import shutil
import socket
from contextlib import ExitStack

import psycopg

from operations.processes.open_files import raise_open_file_limit
from tests.making import form_data
from tests.operations.test_restart import sign_up
from tests.processes import MANAGE, Site, Visitor, wait_for
from tests.support.servers import Postgres

SYSTEMD_OPEN_FILES = 1024


def play_a_deal(coach):
    match = coach.press("/dashboard/", "Play a Deal").url.path
    wait_for(lambda: "seed" in coach.get(f"{match.rstrip('/')}.json").json())
    return match


def test_a_site_on_the_bots_reaches_nothing_beyond_loopback(tmp_path):
    assert shutil.which("strace"), "This needs strace, which also sees what native code does."
    trace, home = tmp_path / "trace", tmp_path / "home"
    home.mkdir()
    calls = "trace=connect,sendto,sendmsg,sendmmsg,bind,openat"
    strace = ["strace", "-D", "-f", "--seccomp-bpf", "-s", "0", "-e", calls, "-o", str(trace)]
    site = Site(tmp_path, program=[*strace, *MANAGE], PRACTICE_PACE="0")
    # Nothing inherited, such as a variable that would turn a library's telemetry off for us.
    kept = ("PATH", "DJANGO_SETTINGS_MODULE", "ENV_FILE", "DATA_DIR", "PRACTICE_PACE")
    site.environment = {name: site.environment[name] for name in kept} | {"HOME": str(home)}
    with site:
        coach = sign_up(site)
        editor, line = "/agents/quill/coach/deal/", "I won't take anything under seven points."
        coach.post(editor, data=form_data(coach.get(editor), "playbook") | {"playbook": line})
        assert "Version 2" in coach.get("/agents/quill/history/deal/").text
        coach.get(play_a_deal(coach)).raise_for_status()

    seen = trace.read_text()
    assert "encoder.onnx" in seen
    assert set(re.findall(r'(?:inet_addr\(|AF_INET6, )"(.*?)"', seen)) == {"127.0.0.1"}
    # The resolver opens these before it asks anyone for a name.
    assert re.findall(r"/etc/(?:hosts|resolv\.conf)", seen) == []
    assert list(home.iterdir()) == []


def test_pages_are_served_beside_more_connections_than_systemd_allows_at_first(tmp_path):
    raise_open_file_limit()
    limited = ["sh", "-c", f'ulimit -S -n {SYSTEMD_OPEN_FILES} && exec "$@"', "sh", *MANAGE]
    with Site(tmp_path, program=limited) as site, ExitStack() as crowd:
        for _ in range(SYSTEMD_OPEN_FILES + 6):
            crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert Visitor(site.url).get("/faq/").status_code == 200


def test_a_site_whose_disk_takes_no_more_is_unhealthy_until_it_does(tmp_path):
    with Site(tmp_path) as site, Visitor(site.url) as probe:
        wait_for(lambda: probe.get("/healthz").is_success)
        # The nearest thing to a full disk that needs no privilege. The log still fits.
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (100_000, usual[1]))
        answer = probe.get("/healthz")
        assert (answer.status_code, answer.json()["database"]) == (503, "down")
        assert re.search("cannot be written to: .*File too large", site.terminal.read_text())
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        assert probe.get("/healthz").json()["database"] == "ok"


def test_a_site_whose_postgresql_takes_no_writes_is_unhealthy(tmp_path):
    with Postgres(fsync="off") as postgres:
        site = Site(tmp_path, DATABASE_URL=postgres.url, SECRET_KEY="k")
        with site, Visitor(site.url) as probe:
            wait_for(lambda: probe.get("/healthz").is_success)
            with psycopg.connect(postgres.url) as admin:
                admin.execute("ALTER ROLE sideline SET default_transaction_read_only = on")
            answer = probe.get("/healthz")
    assert (answer.status_code, answer.json()["database"]) == (503, "down")
    assert "read-only transaction" in site.terminal.read_text()
