"""A database made by each release's own code opens, whole, in this one."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.processes import Site, Visitor
from tests.support.environment import environment

RELEASES = ["1c1d686"]
ROOT = Path(__file__).parents[2]
KEPT = {
    "playbooks_version": "id, agent_id, text, number, body, note",
    "playbooks_draft": "id, agent_id, text, body, based_on, note, state",
    "matches_storedmove": "match_id, step, seat, content",
    "matches_storedevent": "match_id, number, kind, data",
    "matches_seat": "match_id, number, name, score",
}


def stocked_by(release, folder):
    source, data_dir = folder / "source", folder / "data"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", release], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    script = "from tests.browser.stock import stock; stock()"
    printed = subprocess.check_output(
        [sys.executable, "manage.py", "shell", "--no-imports", "-c", script],
        cwd=source,
        env=environment(data_dir, PRACTICE_PACE="0"),
    )
    return data_dir, json.loads(printed)


def rows(data_dir):
    with closing(sqlite3.connect(data_dir / "sideline.sqlite3")) as database:
        return {
            (table, *row)
            for table, columns in KEPT.items()
            for row in database.execute(f"SELECT {columns} FROM {table}")
        }


@pytest.mark.parametrize("release", RELEASES)
def test_what_a_release_stored_is_all_there_and_opens(release, tmp_path):
    data_dir, stock = stocked_by(release, tmp_path)
    with closing(sqlite3.connect(data_dir / "sideline.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO playbooks_draft (agent_id, text, body, based_on, note, state) SELECT id,"
            " 'deal', 'An old draft.', 1, 'An old note', 'blocked'"
            " FROM agents_agent WHERE slug = ?",
            ["w" * 40],
        )
    before = rows(data_dir)

    with Site(data_dir, PRACTICE_PACE="0") as site, Visitor(site.url) as coach:
        coach.cookies.set("sessionid", stock["sessions"]["wide"])
        agent = f"/agents/{'w' * 40}/"
        editor = coach.get(f"{agent}coach/deal/").text
        assert "An old draft.</textarea>" in editor
        assert 'value="An old note"' in editor
        replays = [*stock["replays"].values(), *stock["live"].values()]
        downloads = [f"{path.rstrip('/')}.json" for path in replays]
        for path in (
            *replays,
            *downloads,
            agent,
            f"{agent}coach/deal/",
            f"{agent}history/general/",
        ):
            response = coach.get(path)
            assert (response.status_code, response.url.path) == (200, path)

    assert len(before) > 500
    assert before <= rows(data_dir)
