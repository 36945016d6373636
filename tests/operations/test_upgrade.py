"""A database made by each release's own code opens, whole, in this one."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.processes import Site, Visitor
from tests.support.environment import ROOT, environment

RELEASES = ["1c1d686", "a122c2f"]
KEPT = {
    "playbooks_version": "id, agent_id, text, number, body, note",
    "playbooks_draft": "id, agent_id, text, body, based_on, note, state",
    "matches_storedmove": "match_id, step, seat, content",
    "matches_storedevent": "match_id, number, kind, data",
    "matches_seat": "match_id, number, name, score",
}
STOCK = """
import json
from django.apps import apps
from django.db.models.functions import Left
from agents.models import Agent
from ladder.ranked import challenge_token
from ladder.recap_mail import unsubscribe_signer
from playbooks.models import Draft
from referee.catalog import load_game
from tests.browser.stock import stock
from tests.ladder.making import settled, start_as
from tests.making import make_agent

stock()
if apps.is_installed("clubs"):
    # The release's test helper makes one name that is longer than its join form takes.
    apps.get_model("clubs.Member").objects.update(name=Left("name", 40))
Draft.objects.create(
    agent=Agent.objects.get(slug="w" * 40),
    text="deal", body="An old draft.", based_on=1, note="An old note", state="blocked",
)
climber = make_agent("Climber", "climber@example.com")
for game, seed in [("deal", 1), ("deal", 2), ("mole", 1), *(("murder", n) for n in range(1, 5))]:
    settled(start_as("ranked", climber, game, seed))
print(json.dumps([
    f"/unsubscribe/{unsubscribe_signer.sign(str(climber.owner_id))}/",
    f"/challenge/deal/{challenge_token(climber, load_game('deal'))}/",
]))
"""
RATINGS = "SELECT season_id, key, mu, sigma, record FROM ladder_rating ORDER BY 1, 2"
OUTCOMES = """
SELECT match_id, number, outcome, game_key = 'murder' AND outcome = 'draw' AND score < (
    SELECT max(score) FROM matches_seat WHERE match_id = seat.match_id
) FROM matches_seat seat JOIN matches_match ON matches_match.id = match_id ORDER BY 1, 2
"""


def stocked_by(release, folder):
    source, data_dir = folder / "source", folder / "data"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", release], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    printed = subprocess.check_output(
        [sys.executable, "manage.py", "shell", "--no-imports", "-c", STOCK],
        cwd=source,
        env=environment(data_dir, PRACTICE_PACE="0"),
    )
    stock, links = map(json.loads, printed.splitlines())
    return data_dir, stock | {"links": links}


def query(data_dir, sql):
    with closing(sqlite3.connect(data_dir / "sideline.sqlite3")) as database:
        return database.execute(sql).fetchall()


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
    # Its seasons went by points, and it called some losses draws.
    is_first = release == RELEASES[0]
    before, ratings, outcomes = rows(data_dir), query(data_dir, RATINGS), query(data_dir, OUTCOMES)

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
            *stock["links"],
            agent,
            f"{agent}coach/deal/",
            f"{agent}history/general/",
        ):
            response = coach.get(path)
            assert (response.status_code, response.url.path) == (200, path)
        season = query(data_dir, "SELECT min(id) FROM ladder_season WHERE game_key = 'deal'")[0][0]
        assert "Climber" in coach.get(f"/ladder/deal/?season={season}").text
        assert ("Climber" in coach.get("/ladder/deal/").text) != is_first
        assert "Climber" in coach.get("/ladder/mole/").text

    assert len(before) > 500
    assert before <= rows(data_dir)

    assert any(is_behind for *_, is_behind in outcomes) == is_first
    corrected = {(m, n, "loss" if is_behind else was) for m, n, was, is_behind in outcomes if was}
    assert corrected <= {row[:3] for row in query(data_dir, OUTCOMES)}

    upgraded = query(data_dir, RATINGS)
    assert [row[:4] for row in upgraded] == [row[:4] for row in ratings]
    assert (upgraded != ratings) == is_first
    subprocess.check_output(
        [sys.executable, "manage.py", "rerate"], env=environment(data_dir), cwd=ROOT
    )
    assert query(data_dir, RATINGS) == upgraded
