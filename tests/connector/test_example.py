import subprocess
import sys

from tests.support.environment import ROOT

pytest_plugins = ["tests.connector.open_site"]


def test_the_example_client_finishes_a_match(open_site, guest):
    command = [sys.executable, ROOT / "examples/client.py", open_site.url]
    ran = subprocess.run(
        command, env={"SIDELINE_KEY": guest.key}, capture_output=True, text=True, timeout=120
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.endswith(f"Match {guest.last_match['id']} is finished.\n")
