"""What a backup that was killed leaves behind."""

import subprocess
import sys

import pytest

from operations.backup import file
from tests.support.environment import ROOT

STALLED_BACKUP = """
import pathlib, secrets, sys
from operations.backup import file

def batches():
    yield {"rows": secrets.token_hex(int(sys.argv[2]))}
    print(flush=True)
    input()

file.write(pathlib.Path(sys.argv[1]), {}, batches())
"""


@pytest.mark.parametrize("size", ["1", "500000"])
def test_a_partial_copy_goes_once_its_backup_is_dead(tmp_path, size):
    command = [sys.executable, "-c", STALLED_BACKUP, tmp_path / "monday", size]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as stalled:
        stalled.stdout.readline()
        file.write(tmp_path / "tuesday", {}, [])
        assert len(list(tmp_path.iterdir())) == 2
        stalled.kill()
    file.write(tmp_path / "tuesday", {}, [])
    assert [path.name for path in tmp_path.iterdir()] == ["tuesday"]


def test_a_backup_that_is_only_named_like_a_partial_copy_stays(tmp_path):
    file.write(tmp_path / ".backup-20300101", {}, [])
    file.write(tmp_path / ".backup-20300102", {}, [])
    assert len(list(tmp_path.iterdir())) == 2
