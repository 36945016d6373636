"""The processes that `up` starts for the practice bots."""

import os
import signal
from pathlib import Path

import pytest

from tests.operations.test_restart import rows, sign_up
from tests.processes import Site, manage, wait_for

# Trust's search is the longest, so it is still running when it is stopped.
ASK = """
from datetime import timedelta
from django.utils import timezone
from agents.models import Agent
from coaching.suggestions import ask_for_search
from referee.catalog import load_game
agent = Agent.objects.get(name="Quill")
ask_for_search(agent, load_game("trust"))
agent.line_searches.update(awaited_at=timezone.now() + timedelta(hours=1))
"""


def status_of(pid):
    """Returns its state and its parent, or nothing once it is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return []


def bots_of(site):
    pids = [int(each.name) for each in Path("/proc").glob("[0-9]*")]
    children = [pid for pid in pids if status_of(pid)[1:] == [str(site.process.pid)]]
    return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def has_ended(pid):
    return status_of(pid)[:1] in ([], ["Z"])


def token(site):
    return rows(site, "SELECT lease_token FROM coaching_linesearch")[0][0]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_search_runs_at_low_priority_stops_with_the_site_and_resumes_at_once(tmp_path, how):
    # So long that neither a lease's end nor beat's sweep can be what resumes it.
    site = Site(tmp_path, LEASE_SECONDS="900")
    with site:
        sign_up(site)
    manage(tmp_path, "shell", "--no-imports", "-c", ASK)

    with site:
        first = wait_for(lambda: token(site), pause=0.01)
        bots = bots_of(site)
        own = os.getpriority(os.PRIO_PROCESS, site.process.pid)
        assert bots and all(os.getpriority(os.PRIO_PROCESS, pid) > own for pid in bots)
        site.process.send_signal(how)
        site.process.wait(30)
        wait_for(lambda: all(map(has_ended, bots)))
        assert "Traceback" not in site.terminal.read_text()
    assert token(site) != first

    with site:
        wait_for(lambda: rows(site, "SELECT result FROM coaching_linesearch")[0][0], 120)


def test_a_process_that_was_killed_is_replaced(tmp_path):
    with Site(tmp_path, LEASE_SECONDS="3", BOT_PROCESSES="1") as site:
        sign_up(site)
        manage(tmp_path, "shell", "--no-imports", "-c", ASK)
        wait_for(lambda: token(site), pause=0.01)
        for pid in bots_of(site):
            os.kill(pid, signal.SIGKILL)
        wait_for(lambda: rows(site, "SELECT result FROM coaching_linesearch")[0][0], 120)
