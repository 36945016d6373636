"""A site goes back to a backup from before some coaches left, and others came."""

import json

import pytest

from tests.operations.test_backup import succeed
from tests.operations.test_restart import rows, sign_up
from tests.operations.test_upgrade import query
from tests.processes import Site, Visitor, wait_for
from tests.support.stand_in import StandIn, completion, fitting
from tests.support.stripe_stand_in import KEY, WEBHOOK_SECRET, StripeStandIn

COACHES = "SELECT id, email FROM accounts_coach ORDER BY id"


def post(coach, path, **typed):
    coach.post(path, data={"csrfmiddlewaretoken": coach.cookies["csrftoken"], **typed})


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Quill was in the first backup, and left. Rook stayed, and Wren came and went after it."""
    folder = tmp_path_factory.mktemp("history")
    with Site(folder) as site:
        quill, rook = sign_up(site, "Quill"), sign_up(site, "Rook")
        post(rook, "/agents/rook/settings/", name="Rook", colour="pink", shape="octopus")
        succeed(folder, "backup", folder / "first")
        for leaver in (quill, sign_up(site, "Wren")):
            post(leaver, "/account/delete/", sure="on")
        wait_for(lambda: query(folder, COACHES) == [(2, "rook@example.com")])
        succeed(folder, "backup", folder / "second")
    return folder


def restore_in_place(data_dir, backup, *, is_started=True, **settings):
    """Restore over a site that has only been started, which is quick, or over no database."""
    for path in data_dir.glob("sideline.sqlite3*"):
        path.unlink()
    if is_started:
        (data_dir / "sideline.sqlite3").write_bytes(Site.migrated)
    return succeed(data_dir, "restore", backup, **settings).stdout


def test_an_account_that_was_deleted_does_not_come_back(history):
    printed = restore_in_place(history, history / "first", is_started=False)
    assert "Deleted again 1 account" in printed
    assert query(history, COACHES) == [(2, "rook@example.com")]
    assert query(history, "SELECT name FROM agents_agent WHERE kind != 'house'") == [("Rook",)]
    assert "example.com" not in (history / "deletions.log").read_text()


def test_a_backup_carries_the_deletions_to_another_machine(history, tmp_path):
    assert "Deleted" not in restore_in_place(tmp_path, history / "second")
    restore_in_place(tmp_path, history / "first")
    assert query(tmp_path, COACHES) == [(2, "rook@example.com")]


def test_a_picked_face_comes_back(history, tmp_path):
    restore_in_place(tmp_path, history / "second")
    faces = query(tmp_path, "SELECT colour, shape FROM agents_agent WHERE name = 'Rook'")
    assert faces == [("pink", "octopus")]


def test_a_newcomer_who_is_given_a_leavers_id_is_not_deleted(history, tmp_path):
    restore_in_place(history, history / "first")
    with Site(history) as site:
        sign_up(site, "Finch")
    succeed(history, "backup", tmp_path / "third")
    restore_in_place(history, tmp_path / "third")
    assert "coach 3 " in (history / "deletions.log").read_text()
    assert query(history, COACHES) == [(2, "rook@example.com"), (3, "finch@example.com")]


def test_a_models_review_comes_back_with_no_new_call_and_not_for_a_leaver(tmp_path):
    edit, reviews = {"why": "It gave way early.", "line": 0, "new": "Praise their hat."}, []

    def respond(request):
        if "decided" not in request.schema["properties"]:
            return fitting(request)
        reviews.append(request)
        return completion(request, json.dumps({"edit": edit}))

    with StandIn() as model:
        model.respond = respond
        keys = {"GEMINI_API_KEY": "k", "GOOGLE_GEMINI_BASE_URL": model.url}
        with Site(tmp_path, **keys) as site:
            coach = sign_up(site)
            replay = coach.press("/dashboard/", "Play a Deal").url.path
            wait_for(lambda: edit["new"] in coach.get(replay).text)
            succeed(tmp_path, "backup", tmp_path / "backup")
        restore_in_place(tmp_path, tmp_path / "backup")
        with Site(tmp_path, **keys) as site, Visitor(site.url) as again:
            again.cookies.update(coach.cookies)
            assert edit["new"] in again.get(replay).text
            post(again, "/account/delete/", sure="on")
    assert len(reviews) == 1

    restore_in_place(tmp_path, tmp_path / "backup")
    assert query(tmp_path, "SELECT result FROM coaching_modelreview") == []


def test_a_coach_who_began_to_pay_after_the_backup_has_their_plan_after_a_restore(tmp_path):
    plans = "SELECT name FROM accounts_plan JOIN accounts_coach ON plan_id = accounts_plan.id"
    with StripeStandIn() as stripe:
        stripe.deliver = lambda event: None
        keys = {"STRIPE_SECRET_KEY": KEY, "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET}
        keys["STRIPE_API_BASE"] = stripe.url
        with Site(tmp_path, **keys) as site:
            rows(site, "UPDATE accounts_plan SET stripe_price = 'price_club' WHERE name = 'Club'")
            ((club,),) = rows(site, "SELECT id FROM accounts_plan WHERE name = 'Club'")
            coach = sign_up(site, "Quill")
            succeed(tmp_path, "backup", tmp_path / "before")
            post(coach, f"/account/plan/{club}/buy/")
        stripe.pay(stripe.every("checkout.session")[0])
        assert query(tmp_path, plans) == [("Free",)]
        restore_in_place(tmp_path, tmp_path / "before", **keys)
    assert query(tmp_path, plans) == [("Club",)]
