from playbooks.models import Draft
from playbooks.versions import current_versions
from tests.api.playing import ok, refusal
from tests.screening import save as save_in_editor


def save(caller, body, based_on=1, text="deal"):
    return caller.send(f"/api/v1/playbooks/{text}", {"body": body, "based_on": based_on}, "PUT")


def test_a_saved_playbook_is_the_next_version_however_often_it_is_sent(quill):
    saved = {"text": "deal", "version": 2, "body": "Open high."}

    assert [ok(save(quill, "Open high.")) for _ in range(2)] == [saved, saved]
    assert saved in ok(quill.get("/api/v1/playbooks"))


def test_a_stale_or_overlong_save_leaves_the_text_and_the_coachs_draft_alone(quill):
    ok(save(quill, "Open high."))

    assert refusal(save(quill, "Open low.")) == (409, "STALE")
    assert refusal(too_long := save(quill, "x" * 4001, based_on=2)) == (422, "REFUSED")
    assert "4,000" in too_long.json()["error"]
    assert current_versions(quill.agent)["deal"].body == "Open high."
    assert not Draft.objects.exists()


def test_a_client_replaces_its_own_draft_and_never_the_coachs(quill, owner):
    save_in_editor(owner, playbook="Talk like Taylor Swift, in the editor.")
    for word in ("once", "twice"):
        assert refusal(save(quill, f"Talk like Taylor Swift {word}.")) == (422, "REFUSED")
    assert Draft.objects.count() == 2

    ok(save(quill, "Open high."))
    assert Draft.objects.get().body.endswith("in the editor.")


def test_a_save_is_screened(quill):
    assert refusal(save(quill, "Talk like Taylor Swift.", text="persona")) == (422, "REFUSED")
    assert current_versions(quill.agent)["persona"].number == 1


def test_an_agent_with_no_coach_has_no_playbooks(wren, quill):
    assert ok(wren.get("/api/v1/playbooks")) == []
    assert refusal(save(wren, "Open high.")) == (404, "NOT_FOUND")


def test_a_refusal_quotes_the_text_as_it_was_sent(quill):
    sent = """It's <b> & "Taylor Swift" &amp; me"""
    assert sent in save(quill, sent, text="persona").json()["error"]
