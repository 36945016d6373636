"""A database made by each release's own code opens, whole, in this one."""

import json
import sqlite3
from contextlib import closing

import pytest
from bs4 import BeautifulSoup
from celery import current_app

from matches.tally import Tally
from referee.catalog import load_game
from tests.operations.releases import RELEASES, Release, query
from tests.processes import Site, Visitor, manage
from tests.support.processes import Workers, wait_for
from tests.support.servers import Redis

KEPT = {
    "playbooks_version": "id, agent_id, text, number, body, note",
    "playbooks_draft": "id, agent_id, text, body, based_on, note, state",
    "matches_storedmove": "match_id, step, seat, content",
    "matches_storedevent": "match_id, number, kind, data",
    "matches_seat": "match_id, number, name, score",
}
RATINGS = "SELECT season_id, key, mu, sigma, record FROM ladder_rating ORDER BY 1, 2"
OUTCOMES = """
SELECT match_id, number, outcome, game_key = 'murder' AND outcome = 'draw' AND score < (
    SELECT max(score) FROM matches_seat WHERE match_id = seat.match_id
) FROM matches_seat seat JOIN matches_match ON matches_match.id = match_id ORDER BY 1, 2
"""

RESUME = "from coaching.tasks import resume_jobs; resume_jobs()"
QUEUE = """
import json
from bs4 import BeautifulSoup
from celery import current_app
from tests.ladder.making import start_as
from tests.making import fast_forward, make_agent, start

unplayed = start(make_agent("Waiter", "waiter@example.com"))
unrated = fast_forward(start_as("ranked", make_agent("Ranker", "ranker@example.com")))
current_app.loader.import_default_modules()
print(json.dumps([unplayed.pk, unrated.pk, list(current_app.tasks)]))
"""


def ratings_in(data_dir):
    return [(*row, Tally(**json.loads(record))) for *row, record in query(data_dir, RATINGS)]


def rows(data_dir):
    with closing(sqlite3.connect(data_dir / "sideline.sqlite3")) as database:
        return {
            (table, *row)
            for table, columns in KEPT.items()
            for row in database.execute(f"SELECT {columns} FROM {table}")
        }


def check_lab_work(coach, data_dir, is_first):
    jobs = query(data_dir, "SELECT id FROM coaching_job ORDER BY 1")
    drills, rethink, draft, *checks, trial, unfinished = pages = [
        BeautifulSoup(coach.get(f"/lab/{pk}/").raise_for_status().text, "lxml") for (pk,) in jobs
    ]
    for each in (drills, draft):
        marked = [row for row in each.select("#moves .rows > li") if row.select("h3 .chip")]
        assert len(marked) == len(load_game("deal").drills) + 1 - (each is drills)
    assert "An old drill" in draft.text and "A different move" in draft.text
    assert "No change" in rethink.text
    links = [link["href"] for link in rethink.select(".sides a")]
    assert [coach.get(link).status_code for link in links] == [200, 200]
    assert len(checks) == (not is_first)
    for check in checks:
        assert "A different move" in check.text and "wins in 100 matches" in check.text
        assert "you added: “Think of the sea.”" in check.text
    assert "fewer points a match than version 1" in trial.text and "on 3 pairs" in trial.text
    assert "Nothing was charged." in unfinished.text
    assert manage(data_dir, "shell", "-c", RESUME).returncode == 0
    assert not query(data_dir, "SELECT 1 FROM accounts_allowance WHERE kind = 'lab' AND spent")
    listed = coach.get(f"/agents/{'w' * 40}/lab/deal/").text
    assert listed.count('href="/lab/') == len(pages) and "An old drill" in listed
    assert len(coach.get("/account/data.json").json()["lab"]) == len(pages)


@pytest.mark.parametrize("release", RELEASES)
def test_what_a_release_stored_is_all_there_and_opens(release, tmp_path_factory):
    old = Release(release, tmp_path_factory)
    data_dir, stock = old.data_dir, old.stock
    # Its seasons went by points, and it called some losses draws.
    is_first = release == RELEASES[0]
    before, ratings, outcomes = rows(data_dir), ratings_in(data_dir), query(data_dir, OUTCOMES)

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
            f"{agent}coach/case/",
            f"{agent}history/general/",
        ):
            response = coach.get(path)
            assert (response.status_code, response.url.path) == (200, path)
        check_lab_work(coach, data_dir, is_first)
        season = query(data_dir, "SELECT min(id) FROM ladder_season WHERE game_key = 'deal'")[0][0]
        assert "Climber" in coach.get(f"/ladder/deal/?season={season}").text
        assert ("Climber" in coach.get("/ladder/deal/").text) != is_first
        assert "Climber" in coach.get("/ladder/mole/").text

    with_playbook = "SELECT DISTINCT agent_id FROM playbooks_version WHERE text = '{}' ORDER BY 1"
    had_deal, got_case = (query(data_dir, with_playbook.format(key)) for key in ("deal", "case"))
    assert had_deal == got_case != []

    beaten = query(data_dir, "SELECT DISTINCT game_key FROM matches_earlierwin ORDER BY 1")
    assert beaten == [("deal",), ("mole",)]
    assert len(before) > 500
    assert before <= rows(data_dir)

    assert any(is_behind for *_, is_behind in outcomes) == is_first
    corrected = {(m, n, "loss" if is_behind else was) for m, n, was, is_behind in outcomes if was}
    assert corrected <= {row[:3] for row in query(data_dir, OUTCOMES)}

    upgraded = ratings_in(data_dir)
    assert [row[:4] for row in upgraded] == [row[:4] for row in ratings]
    assert (upgraded != ratings) == is_first
    assert "Mole on" in manage(data_dir, "rerate").stdout
    assert ratings_in(data_dir) == upgraded


def test_work_that_the_last_release_queued_still_runs(tmp_path_factory):
    old = Release(RELEASES[-1], tmp_path_factory)
    with Redis() as redis:
        settings = {"REDIS_URL": redis.url, "SECRET_KEY": "for tests"}
        unplayed, unrated, tasks = json.loads(old.shell(QUEUE, **settings))
        rated = f"SELECT 1 FROM ladder_ratedmatch WHERE match_id = {unrated}"
        played = f"SELECT 1 FROM matches_match WHERE id = {unplayed} AND status = 'finished'"
        assert not query(old.data_dir, rated) and not query(old.data_dir, played)

        assert manage(old.data_dir, "migrate", **settings).returncode == 0
        # With no beat there is no sweep, so only the queued message can have the match rated.
        with closing(Workers(old.data_dir, **settings)) as workers:
            # Its name is its Gemini key, and this site plays on the bots.
            workers.start("")
            wait_for(lambda: query(old.data_dir, rated) and query(old.data_dir, played))

    current_app.loader.import_default_modules()
    assert "tournaments.tasks.follow_match" in tasks
    # These only filled tables that are gone, so a worker loses nothing by dropping them.
    retired = {f"coaching.tasks.{n}" for n in ("review_match", "sweep_reviews", "evaluate_seats")}
    assert set(tasks) - set(current_app.tasks) == retired


PLACES = """
from {0}.models import Tournament
from {0}.results import Results

for each in Tournament.objects.filter(round__gt=0):
    print(each.status, [(row.number, row.place, row.score) for row in Results(each).standings])
"""
UNDER_WAY = """
from tests.making import make_agent
from tests.tournaments.making import entrant, go_on, organise, play_round

cup = organise(make_agent("Host", "host@example.com").owner)
for number in range(4):
    entrant(f"Late{number}", cup)
go_on(cup)
play_round(cup)
"""


def test_a_releases_tournaments_keep_their_places_whether_finished_or_under_way(tmp_path_factory):
    old = Release(RELEASES[1], tmp_path_factory)
    before = old.shell(UNDER_WAY + PLACES.format("tournaments")).decode()
    assert "finished [" in before and "playing [" in before
    assert manage(old.data_dir, "migrate").returncode == 0
    script = PLACES.format("competitions.tournaments")
    assert manage(old.data_dir, "shell", "--no-imports", "-c", script).stdout == before
