"""Download my data, and delete my account."""

from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.allowance import matches_left
from accounts.models import Coach
from moderation.models import Flag
from playbooks.versions import save_texts
from tests.accounts.test_sign_in import ask_for_link
from tests.making import finish, make_agent, play, start, text_of
from tests.screening import act, rename, report, save, seat_in, staff_client
from tests.scripting import judging, speaking

PERSONA = "Grumbles like a damp heron"
PLAYBOOK = "Hoard the marmalade until dusk"
TRACES = ("ann@example.com", "quill", "thistle", "damp heron", "marmalade", "tiptoe")


def delete_account(client):
    return client.post("/account/delete/", {"sure": "on"}, follow=True)


def places_of(trace):
    """Every table that holds the words, in any column."""
    tables = {"sessions": [session.get_decoded() for session in Session.objects.all()]}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            tables[table] = cursor.fetchall()
    return [table for table, rows in tables.items() if trace in str(rows).lower()]


@pytest.fixture
def match(agent, owner, rival, gemini):
    """Against another coach, with the agent's names and texts left wherever they can get to."""
    save_texts(agent, {"persona": f"{PERSONA}.", "deal": f"{PLAYBOOK}."}, note="tiptoe")
    boast = f"I, Quill, {PLAYBOOK}. {PERSONA}!"
    gemini.respond = speaking({"Quiet, watchful": "Fine.", "": boast})
    match = finish(seat_in(start(agent), 1, rival))

    gemini.respond = judging()
    rename(owner, "Thistle")
    agent.refresh_from_db()
    gemini.respond = speaking({f"{PERSONA}.": boast, "": "Fine."})
    play(agent)

    save(owner, playbook="Tiptoe like Taylor Swift.")
    report(owner, match, "name:1:0", "It was rude to Thistle")
    report(Client(), match, "persona:0:0")
    act(staff_client(), "uphold", Flag.objects.latest("pk"))
    phone = Client()
    phone.get(ask_for_link(phone))
    ask_for_link(Client())
    return match


def test_after_a_deletion_no_table_holds_a_trace_and_the_opponents_replay_is_whole(
    match, owner, other_coach, tmp_path
):
    assert all(map(places_of, TRACES))

    assert "Your account is deleted" in text_of(delete_account(owner))

    assert {trace: places_of(trace) for trace in TRACES} == {trace: [] for trace in TRACES}
    assert not match.events.filter(kind="thought", seat=0).exists()
    replay = text_of(other_coach.get(match.get_absolute_url()))
    assert "I, Deleted agent, [removed]. [removed]!" in replay
    download = other_coach.get(f"/matches/{match.pk}.json")
    (tmp_path / "match.json").write_bytes(download.content)
    call_command("replay", str(tmp_path / "match.json"), stdout=(printed := StringIO()))
    assert '"finished": true' in printed.getvalue()
    assert f'"scores": {download.json()["scores"]}' in printed.getvalue()


def test_the_download_holds_exactly_the_coachs_own_data(match, owner, other_coach, stranger):
    response = owner.get("/account/data.json")
    assert response["Content-Disposition"].startswith("attachment")
    assert [trace for trace in TRACES if trace not in response.text.lower()] == []
    data = response.json()
    assert [len(data[part]) for part in ("matches", "blocks", "reports")] == [2, 1, 1]
    own, opponents = data["matches"][0]["moves"]
    assert "think" in own[0]
    assert "think" not in opponents[0]
    assert "bo@example.com" not in response.text
    assert "tiptoe" not in other_coach.get("/account/data.json").text.lower()
    assert stranger.get("/account/data.json").status_code == 302


def test_nothing_is_deleted_without_the_tick(agent, owner):
    owner.get("/account/delete/", {"sure": "on"})
    owner.post("/account/delete/")
    assert Coach.objects.exists()


def test_deleting_voids_a_running_match_and_frees_the_opponent(agent, owner, rival):
    match = seat_in(start(agent), 1, rival)
    match.seats.update(busy=True)
    delete_account(owner)
    assert finish(match).is_void
    assert start(rival) != match


def test_deleting_leaves_flags_in_other_peoples_matches_alone(agent, owner, rival):
    flag = Flag.objects.create(source="message", match_id=play(rival).pk, marked="A quill")
    delete_account(owner)
    flag.refresh_from_db()
    assert flag.marked == "A quill"


def test_signing_up_again_does_not_refill_the_allowance(agent, owner):
    play(agent)
    delete_account(owner)
    assert matches_left(make_agent("Quill", "Ann@example.com").owner).left == 9
