"""Keys on the account page, and the one connector for an agent."""

import pytest

from api.keys import MOST_KEYS, make_key
from api.models import Key
from tests.api.playing import Caller, ok, refusal
from tests.making import page, text_of
from tests.pressing import press


def test_a_key_is_shown_once_and_stored_hashed(owner):
    made = owner.post("/account/keys/", {"agent": "quill"})
    key = page(made).select_one("#key").text

    assert key.startswith("am_")
    assert ok(Caller(key).get("/api/v1/me"))["name"] == "Quill"
    assert "no-store" in made["Cache-Control"]
    account = text_of(owner.get("/account/"))
    assert f"Key ending {key[-4:]}" in account
    assert key[3:-4] not in f"{account}{list(Key.objects.values())}"


def test_a_revoked_key_stops_working_at_once(owner, quill):
    owner.post(f"/account/keys/{Key.objects.get().pk}/revoke/")

    assert refusal(quill.get("/api/v1/me")) == (401, "AUTHENTICATION_FAILED")


def test_only_its_coach_can_make_or_revoke_an_agents_keys(quill, visitor):
    key = Key.objects.get()

    assert visitor.post("/account/keys/", {"agent": "quill"}).status_code in (302, 404)
    assert visitor.post(f"/account/keys/{key.pk}/revoke/").status_code in (302, 404)
    assert list(Key.objects.all()) == [key]


@pytest.mark.parametrize("form", [{}, {"agent": "no\x00body"}])
def test_a_key_for_no_agent_is_not_made(owner, form):
    assert owner.post("/account/keys/", form).status_code == 404


def test_the_oldest_key_gives_way_past_the_limit(quill):
    for _ in range(MOST_KEYS):
        make_key(quill.agent)

    assert Key.objects.count() == MOST_KEYS
    assert quill.get("/api/v1/me").status_code == 401


def test_a_suspended_coachs_keys_do_not_work(quill):
    quill.agent.owner.is_active = False
    quill.agent.owner.save()

    assert quill.get("/api/v1/me").status_code == 401


def test_a_new_connection_ends_the_one_before(wren):
    old, new = (ok(wren.post("/api/v1/connections"))["connection"] for _ in range(2))

    ended = wren.get("/api/v1/me", headers={"X-Connection": old})
    assert refusal(ended) == (409, "SESSION_TERMINATED_BY_NEW_LOGIN")
    ok(wren.get("/api/v1/me", headers={"X-Connection": new}))


def test_reloading_the_new_keys_page_makes_no_second_key(owner):
    account = owner.get("/account/")
    press(owner, account, "Make a key")

    reloaded = press(owner, account, "Make a key")

    assert Key.objects.count() == 1
    assert "cannot be shown again" in text_of(reloaded)
    assert page(press(owner, reloaded, "Make a key")).select_one("#key")
    Key.objects.all().delete()
    press(owner, account, "Make a key")
    assert not Key.objects.exists()


def test_revoking_a_key_twice_is_no_error(owner, quill):
    account = owner.get("/account/")

    assert [press(owner, account, "Revoke").status_code for _ in range(2)] == [200, 200]
    assert not Key.objects.exists()
