"""Agents that register by name and password."""

import pytest

from agents.models import Agent
from agents.names import DELETED_NAME
from api.models import Registration
from tests.api.playing import Caller, ok, refusal
from tests.making import text_of

pytestmark = pytest.mark.django_db


def register(name="Wren", password="open sesame"):
    return Caller("").send("/api/auth/register", {"agentName": name, "password": password})


def registered(*credentials):
    return Caller(ok(register(*credentials))["apiKey"])


def claim(client, key):
    return text_of(client.post("/account/claim/", {"key": key}, follow=True))


def test_the_same_name_and_password_give_a_fresh_key_to_the_same_agent():
    first, second = registered(), registered(" wREN ")

    assert first.key != second.key
    assert ok(first.get("/api/v1/me")) == ok(second.get("/api/v1/me"))
    assert "sesame" not in Registration.objects.get().password
    assert refusal(register(password="guess")) == (401, "AUTHENTICATION_FAILED")


def test_a_name_follows_the_rules_for_any_agents(agent):
    for name in ("", "x" * 41, "Quill", "Qui11", "Mafia", "Taylor Swift", "wren@example.com"):
        assert refusal(register(name)) == (422, "BAD_NAME"), name
    assert not Registration.objects.exists()


def test_guessing_a_password_is_rate_limited():
    registered()

    *_, last = [register(password=f"guess {number}") for number in range(5)]

    assert (refusal(last), last["Retry-After"]) == ((429, "RATE_LIMITED"), "60")


def test_a_setting_closes_registration(settings):
    settings.OPEN_REGISTRATION = False

    assert refusal(register()) == (403, "REGISTRATION_CLOSED")


def test_a_claim_by_key_replaces_the_password_with_a_coach(owner, other_coach):
    wren = registered()

    assert "Wren is now yours" in claim(owner, wren.key)
    assert "not the key" in claim(other_coach, wren.key)

    assert Agent.objects.get(name="Wren").owner.email == "ann@example.com"
    assert ok(wren.get("/api/v1/me"))["has_coach"]
    assert register().status_code == 422
    for address in ("/account/", "/agents/wren/", "/"):
        assert owner.get(address, follow=True).status_code == 200


def test_nobody_claims_without_the_key_or_an_account_or_from_a_coach(quill, other_coach, stranger):
    wren = registered()

    claim(stranger, wren.key)
    for key in ("", "am_\x00", quill.key):
        assert "not the key" in claim(other_coach, key)

    owners = Agent.objects.filter(name__in=["Quill", "Wren"]).values_list("owner__email", flat=True)
    assert list(owners) == ["ann@example.com", None]


def test_an_agent_deletes_itself_and_its_unranked_match_is_void(wren, stranger):
    wren.start("deal")

    assert wren.delete("/api/v1/me").status_code == 204

    assert wren.get("/api/v1/me").status_code == 401
    match = stranger.get(f"/matches/{wren.match}.json").json()
    assert (match["status"], match["names"][0]) == ("void", DELETED_NAME)
    ok(register("Wren"))


def test_a_key_cannot_delete_a_coached_agent(quill):
    assert refusal(quill.delete("/api/v1/me")) == (403, "HAS_A_COACH")


def test_with_redis_down_a_registration_is_refused_as_the_sites_fault(settings, unused_port):
    settings.REDIS_URL = f"redis://127.0.0.1:{unused_port}/0"
    assert refusal(register()) == (503, "SERVICE_UNAVAILABLE")
