"""Words that are not saved yet, through forms alone."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from playbooks import drafts, tasks
from playbooks.tasks import check_waiting_drafts
from playbooks.versions import current_versions
from tests.making import form_data, page, text_of
from tests.pressing import press
from tests.screening import EDITOR, SETTINGS, rename, save
from tests.scripting import down, judging

BLOCKED = "Talk like Taylor Swift."


def fields(response):
    return form_data(response, "playbook")


def send(client, editor, **typed):
    return client.post(EDITOR, fields(editor) | typed, follow=True)


def autosave(client, tab, key, sequence=1, **typed):
    sent = fields(tab) | {"tab": key, "sequence": sequence} | typed
    return client.post(f"{EDITOR}autosave/", sent).status_code


def deal(agent):
    version = current_versions(agent)["deal"]
    return version.body, version.note


@pytest.fixture
def model(gemini):
    gemini.respond = down
    return gemini


def check(model, *verdict):
    model.respond = judging(*verdict)
    check_waiting_drafts()


@pytest.mark.parametrize("opened", ["before", "after"])
def test_an_untouched_tab_leaves_a_waiting_save_and_its_note_alone(agent, owner, model, opened):
    tabs = {"before": owner.get(EDITOR)}
    save(owner, playbook="Never concede.", note="Tougher")
    tabs["after"] = owner.get(EDITOR)

    send(owner, tabs[opened])
    check(model)

    assert deal(agent) == ("Never concede.", "Tougher")


def test_a_blocked_save_keeps_its_note(owner, model):
    save(owner, playbook=BLOCKED, note="At once")
    assert fields(owner.get(EDITOR))["note"] == "At once"

    save(owner, playbook="Ask Orla.", note="After a wait")
    check(model, "real_person", "Orla")
    assert fields(owner.get(EDITOR))["note"] == "After a wait"


def test_a_blocked_name_is_kept_until_it_is_discarded(owner):
    stale = form_data(owner.get(SETTINGS), "name")
    rename(owner, "Taylor Swift")
    owner.post(SETTINGS, stale | {"publishes_thoughts": "on"})

    settings = owner.get(SETTINGS)
    assert form_data(settings, "name")["name"] == "Taylor Swift"
    assert "still called Quill" in text_of(settings)
    assert form_data(press(owner, settings, "Discard this name"), "name")["name"] == "Quill"


def test_a_name_that_is_mended_leaves_no_draft(agent, owner):
    refused = rename(owner, "Taylor Swift")
    owner.post(SETTINGS, form_data(refused, "name") | {"name": "Thistle"})
    agent.refresh_from_db()
    assert (agent.name, agent.drafts.count()) == ("Thistle", 0)


@pytest.mark.parametrize("takes_it_back", [False, True])
def test_a_tab_has_no_conflict_with_its_own_waiting_save(agent, owner, model, takes_it_back):
    again = deal(agent)[0] if takes_it_back else "Never concede. Ever."
    tab = save(owner, playbook="Never concede.")
    check(model)

    assert "Saved: Deal playbook version 3" in text_of(send(owner, tab, playbook=again))
    assert deal(agent)[0] == again


def test_typing_on_neither_cancels_a_waiting_save_nor_conflicts_with_it(agent, owner, model):
    autosave(owner, save(owner, playbook="One."), "a", playbook="One. Two.")
    check(model)
    assert deal(agent)[0] == "One."

    send(owner, owner.get(EDITOR))
    assert deal(agent)[0] == "One. Two."


def test_of_two_waiting_saves_the_later_is_saved_and_the_other_is_reported(agent, owner, model):
    other = owner.get(EDITOR)
    save(owner, playbook="First.")
    send(owner, other, playbook="Second.")
    check(model)

    assert deal(agent)[0] == "Second."
    link = page(owner.get("/dashboard/")).find("a", string="open it")["href"]
    assert fields(owner.get(link))["playbook"] == "First."


def test_after_a_restore_the_editor_shows_that_version_and_offers_the_draft(agent, owner):
    starter = deal(agent)[0]
    save(owner, playbook="Never concede.")
    save(owner, playbook=BLOCKED)
    owner.post("/agents/quill/history/deal/1/restore/")

    editor = owner.get(EDITOR)
    assert fields(editor)["playbook"] == starter
    assert "This is version 3." in text_of(editor)

    editor = press(owner, editor, "Show that draft")
    assert fields(editor)["playbook"] == BLOCKED
    assert "begun before version 3" in text_of(editor)


def test_another_games_editor_names_the_general_draft_and_offers_the_version(agent, owner):
    save(owner, general=BLOCKED)
    editor = owner.get("/agents/quill/coach/mole/")
    assert "This is a draft" in page(editor).select_one("[data-drafts-of=general]").text

    editor = press(owner, editor, "Show version 1", playbook="Typed meanwhile.", note="Mine")

    expected = {"general": current_versions(agent)["general"].body, "note": "Mine"}
    assert fields(editor).items() >= (expected | {"playbook": "Typed meanwhile."}).items()
    assert "Taylor Swift" in page(editor).select_one("[data-drafts-of=general]").text


def test_discarding_spares_what_another_tab_has_typed_since(owner):
    typing = owner.get(EDITOR)
    autosave(owner, typing, "a", playbook="One.")
    discarding = owner.get(EDITOR)
    autosave(owner, typing, "a", 2, playbook="One. Two.")

    editor = press(owner, discarding, "Discard the draft")
    assert fields(press(owner, editor, "Show that draft"))["playbook"] == "One. Two."


def test_a_persona_can_be_saved_while_both_playbooks_keep_their_drafts(agent, owner):
    editor = save(owner, playbook=BLOCKED, general=BLOCKED)
    for _ in ("playbook", "general"):
        show = page(editor).select_one("button[name=show]:-soup-contains('Show version')")["value"]
        editor = owner.post(f"{EDITOR}drafts/", fields(editor) | {"show": show}, follow=True)

    assert "Saved: Persona version 2." in text_of(send(owner, editor, persona="Dry."))
    assert fields(owner.get(EDITOR)).items() >= {"playbook": BLOCKED, "general": BLOCKED}.items()


def test_a_reload_does_not_put_another_tabs_draft_into_a_text_left_alone(agent, owner):
    editor = owner.get(EDITOR)
    autosave(owner, editor, "a", persona="Dry.")
    autosave(owner, editor, "b", playbook="Halfway")

    reloaded = owner.get(EDITOR, {"tab": "a"})

    assert fields(reloaded)["playbook"] == deal(agent)[0]
    assert "Halfway" in page(reloaded).select_one("[data-drafts-of=playbook]").text


def test_a_waiting_save_that_a_restore_overtook_is_not_promised(owner, model):
    model.respond = judging()
    save(owner, playbook="One.")
    model.respond = down
    save(owner, playbook="Two.")
    owner.post("/agents/quill/history/deal/1/restore/")

    assert "will be saved" not in text_of(press(owner, owner.get(EDITOR), "Show that draft"))


def test_words_that_arrive_late_do_not_undo_later_ones(agent, owner):
    editor = owner.get(EDITOR)
    autosave(owner, editor, "a", 3, playbook="One. Two. Three.")
    assert autosave(owner, editor, "a", 1, playbook="One.") == 204
    send(owner, editor, tab="a", sequence=2, playbook="One. Two.")

    assert (deal(agent)[0], agent.drafts.get().body) == ("One. Two.", "One. Two. Three.")


def test_a_page_learns_whether_it_was_drawn_before_some_words_arrived(owner):
    before = owner.get(EDITOR)
    autosave(owner, before, "a", playbook="One.")
    for editor, status in ((before, 201), (owner.get(EDITOR), 204)):
        drawn_at = page(editor).select_one("[data-drawn-at]")["data-drawn-at"]
        assert autosave(owner, before, "a", playbook="One.", drawn_at=drawn_at) == status


def test_a_page_drawn_while_words_were_being_stored_learns_that_it_missed_them(owner):
    # Their row is dated before it is committed, and so before a page that cannot see it yet.
    with time_machine.travel(timezone.now() + timedelta(seconds=30)):
        editor = owner.get(EDITOR)
    autosave(owner, editor, "a", playbook="One.")

    drawn_at = page(editor).select_one("[data-drawn-at]")["data-drawn-at"]
    assert autosave(owner, editor, "a", playbook="One.", drawn_at=drawn_at) == 201


def test_the_editor_warns_before_the_oldest_draft_gives_way(agent, owner):
    editor = owner.get(EDITOR)
    for number in range(drafts.MOST_DRAFTS_A_TEXT):
        autosave(owner, editor, f"tab{number}", playbook=f"Idea {number}.")
    assert "will replace the oldest" in text_of(owner.get(EDITOR))

    autosave(owner, editor, "last", playbook="One more.")
    assert agent.drafts.count() == drafts.MOST_DRAFTS_A_TEXT
    assert agent.drafts.earliest("pk").body == "Idea 1."


def test_only_a_replaced_draft_expires(agent, owner):
    autosave(owner, owner.get(EDITOR), "a", playbook="One.")
    autosave(owner, owner.get(EDITOR), "b", playbook="Two.")
    tasks.sweep_editor_tabs()
    assert fields(owner.get(EDITOR, {"tab": "a"}))["playbook"] == "One."

    with time_machine.travel(timezone.now() + timedelta(8)):
        tasks.sweep_editor_tabs()
    assert (agent.drafts.get().body, agent.editor_tabs.count()) == ("Two.", 0)


def test_words_too_long_to_keep_stay_in_the_form_and_the_coach_is_told(agent, owner):
    editor, huge = save(owner, playbook=BLOCKED), "x" * (drafts.DRAFT_LIMIT + 1)
    assert autosave(owner, editor, "a", playbook=huge) == 413

    refused = press(owner, editor, "Show version 1", playbook=huge)

    assert fields(refused)["playbook"] == huge
    assert "too long to keep" in text_of(refused)
    assert agent.drafts.get().body == BLOCKED


def test_words_too_long_to_keep_are_not_called_a_draft_and_hide_none(owner):
    editor = owner.get(EDITOR)
    autosave(owner, editor, "a", playbook="Halfway")

    refused = send(owner, editor, playbook="x" * (drafts.DRAFT_LIMIT + 1))

    notice = page(refused).select_one("[data-drafts-of=playbook]").text
    assert "This is" not in notice
    assert "Halfway" in notice


@pytest.mark.parametrize("junk", ["\x00", "é" * 99, "-1"])
def test_junk_in_the_hidden_fields_loses_no_words(owner, junk):
    editor = owner.get(EDITOR, {"tab": junk, "show": junk})
    sent = dict.fromkeys([*fields(editor), "show", "discard", "reject"], junk)

    kept = owner.post(f"{EDITOR}drafts/", sent | {"playbook": "Mine."}, follow=True)

    assert fields(kept)["playbook"] == "Mine."
