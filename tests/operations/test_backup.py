"""A site is backed up while it runs, and restored on the other database."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.operations.releases import RELEASES, Release, query
from tests.processes import Site, Visitor, manage
from tests.support.servers import Postgres


def succeed(data_dir, *arguments, **settings):
    done = manage(data_dir, *map(str, arguments), **settings)
    assert done.returncode == 0, done.stderr
    return done


def match_files(site, session, ids):
    with Visitor(site.url) as coach:
        coach.cookies.set("sessionid", session)
        assert coach.get("/account/").url.path == "/account/"
        return [coach.get(f"/matches/{pk}.json").raise_for_status().json() for pk in ids]


def contents(backup):
    with gzip.open(backup, "rt") as lines:
        return list(map(json.loads, lines))


@pytest.fixture(scope="module", params=RELEASES)
def old(request, tmp_path_factory):
    """A release's site, with a backup from before its upgrade and one from while it ran after."""
    folder = tmp_path_factory.mktemp("old")
    release = Release(request.param, tmp_path_factory)
    data_dir, stock = release.data_dir, release.stock
    before, after = folder / "before.backup", folder / "after.backup"
    if request.param == RELEASES[0]:
        # The first release had no backup command.
        succeed(data_dir, "backup", before)
    else:
        release.manage("backup", before)
    ids = [pk for (pk,) in query(data_dir, "SELECT id FROM matches_match")]
    with Site(data_dir) as site:
        files = match_files(site, stock["sessions"]["wide"], ids)
        with closing(sqlite3.connect(data_dir / "sideline.sqlite3", timeout=30)) as writer:
            writer.execute("UPDATE accounts_coach SET time_zone = 'Uncommitted'")
            succeed(data_dir, "backup", after)
    assert len(files) > 10 and "Uncommitted" not in str(contents(after))
    return {
        "database": data_dir / "sideline.sqlite3",
        "before": before,
        "after": after,
        # The last release's own backup has its rows migrated on PostgreSQL.
        "to_move": before if request.param == RELEASES[-1] else after,
        "files": files,
        "asked": (stock["sessions"]["wide"], ids),
    }


def test_a_site_moves_to_postgresql_and_back_with_every_match_file_the_same(old, tmp_path):
    key, moved, home = (
        contents(old["to_move"])[0]["secret_key"],
        tmp_path / "moved",
        tmp_path / "home",
    )
    with Postgres(fsync="off") as postgres:
        there = {"DATABASE_URL": postgres.url, "SECRET_KEY": key}
        assert succeed(tmp_path, "restore", old["to_move"], **there).stderr == ""
        with Site(tmp_path, **there) as site:
            assert match_files(site, *old["asked"]) == old["files"]
            newcomer = Visitor(site.url)
            newcomer.press("/sign-in/", "Send me a link", email="later@example.com")
            assert "Raise your agent" in newcomer.get(site.sign_in_link()).text
            succeed(tmp_path, "backup", moved, **there)
        refused = manage(tmp_path, "restore", str(old["to_move"]), **there)
    assert "This site has data" in refused.stderr
    assert key not in str(contents(moved)) and moved.stat().st_mode & 0o077 == 0
    assert "everyone is signed out" in succeed(home, "restore", moved).stderr
    succeed(home, "backup", tmp_path / "again")
    assert contents(tmp_path / "again")[1:] == contents(moved)[1:]


def test_an_older_backup_opens_on_a_site_that_has_only_been_started(old, tmp_path):
    with Site(tmp_path):
        assert "is left as it is" in manage(tmp_path, "backup", str(old["before"])).stderr
    succeed(tmp_path, "restore", old["before"])
    with Site(tmp_path) as site:
        assert match_files(site, *old["asked"]) == old["files"]


def test_a_damaged_backup_restores_nothing(old, tmp_path):
    (cut := tmp_path / "cut").write_bytes(old["after"].read_bytes()[:-20])
    assert "damaged or cut short" in manage(tmp_path, "restore", str(cut)).stderr
    assert query(tmp_path, "SELECT name FROM sqlite_master") == []


def test_a_backup_replaces_no_other_file(old):
    database = old["database"]
    assert "is no backup" in manage(database.parent, "backup", str(database)).stderr
