"""A site goes back to a backup from before some coaches left, and others came."""

import pytest

from tests.config.test_backup import succeed
from tests.config.test_upgrade import query
from tests.processes import Site, Visitor, wait_for

COACHES = "SELECT id, email FROM accounts_coach ORDER BY id"


def sign_up(site, name):
    coach = Visitor(site.url)
    coach.press("/sign-in/", "Send me a link", email=f"{name.lower()}@example.com")
    coach.get(site.sign_in_link())
    coach.press("/dashboard/", "Create my agent", name=name, template="Chaos")
    return coach


def leave(coach):
    coach.post(
        "/account/delete/", data={"csrfmiddlewaretoken": coach.cookies["csrftoken"], "sure": "on"}
    )


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Quill was in the first backup, and left. Rook stayed, and Wren came and went after it."""
    folder = tmp_path_factory.mktemp("history")
    with Site(folder) as site:
        quill, _ = sign_up(site, "Quill"), sign_up(site, "Rook")
        succeed(folder, "backup", folder / "first")
        leave(quill)
        leave(sign_up(site, "Wren"))
        wait_for(lambda: query(folder, COACHES) == [(2, "rook@example.com")])
        succeed(folder, "backup", folder / "second")
    return folder


def restore_in_place(data_dir, backup):
    for path in data_dir.glob("sideline.sqlite3*"):
        path.unlink()
    return succeed(data_dir, "restore", backup).stdout


def test_an_account_that_was_deleted_does_not_come_back(history):
    assert "Deleted again 1 account" in restore_in_place(history, history / "first")
    assert query(history, COACHES) == [(2, "rook@example.com")]
    assert query(history, "SELECT name FROM agents_agent WHERE kind != 'house'") == [("Rook",)]
    assert "example.com" not in (history / "deletions.log").read_text()


def test_a_backup_carries_the_deletions_to_another_machine(history, tmp_path):
    assert "Deleted" not in restore_in_place(tmp_path, history / "second")
    restore_in_place(tmp_path, history / "first")
    assert query(tmp_path, COACHES) == [(2, "rook@example.com")]


def test_a_newcomer_who_is_given_a_leavers_id_is_not_deleted(history, tmp_path):
    restore_in_place(history, history / "first")
    with Site(history) as site:
        sign_up(site, "Finch")
    succeed(history, "backup", tmp_path / "third")
    restore_in_place(history, tmp_path / "third")
    assert "coach 3 " in (history / "deletions.log").read_text()
    assert query(history, COACHES) == [(2, "rook@example.com"), (3, "finch@example.com")]
