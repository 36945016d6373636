import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbooks.differences import Run, word_differences
from playbooks.models import NOTE_LIMIT
from playbooks.versions import current_versions
from tests.making import form_data, page, play, text_of

EDITOR = "/agents/quill/coach/deal/"
HISTORY = "/agents/quill/history/deal/"


def open_tab(client):
    return form_data(client.get(EDITOR), "playbook")


def save(client, tab=None, **typed):
    return client.post(EDITOR, (tab or open_tab(client)) | typed, follow=True)


def numbers(agent):
    current = current_versions(agent)
    return [current[text].number for text in ("deal", "general", "persona")]


def test_only_the_texts_that_changed_get_a_new_number(agent, owner):
    response = save(owner, playbook="Never concede.", note="Tougher")

    assert numbers(agent) == [2, 1, 1]
    assert current_versions(agent)["deal"].note == "Tougher"
    assert "Saved: Deal playbook version 2." in text_of(response)


def test_line_ends_and_trailing_space_make_no_version(agent, owner):
    tab = open_tab(owner)
    response = save(owner, tab, playbook=tab["playbook"].replace("\n", " \u00a0\r\n") + "\r\n\r\n")
    assert numbers(agent) == [1, 1, 1]
    assert "Nothing changed" in text_of(response)


def test_text_from_a_word_processor_at_the_limit_is_saved_and_read(agent, owner):
    rule = "•\u00a0Don’t accept a deal worth less than six to me."
    lines = [rule, *["“Stay calm.”"] * 200]
    lines.append("x" * (4000 - len("\n".join(lines)) - 1))

    response = save(owner, playbook="\r\n".join(lines))

    assert current_versions(agent)["deal"].body == "\n".join(lines)
    assert "worth less than 6" in page(response).select_one("#playbook-reading").text


def test_one_character_too_many_is_refused_and_kept_as_a_draft(agent, owner):
    refused = save(owner, playbook="x" * 4001, persona="A new voice.")

    assert "Please cut 1." in text_of(refused)
    assert numbers(agent) == [1, 1, 1]
    for tab in (form_data(refused, "playbook"), open_tab(owner)):
        assert (tab["playbook"], tab["persona"]) == ("x" * 4001, "A new voice.")


def test_a_draft_goes_once_it_is_saved_or_discarded(agent, owner):
    starter = open_tab(owner)["playbook"]
    save(owner, playbook="x" * 4001)
    owner.post(f"{EDITOR}drafts/", open_tab(owner) | {"discard": "playbook"})
    assert open_tab(owner)["playbook"] == starter

    save(owner, playbook="x" * 4001)
    save(owner, playbook="Short.")
    assert not agent.drafts.exists()


def test_control_characters_are_dropped(agent, owner):
    save(owner, playbook="\ufeffHold\x00 firm.\x1b")
    assert current_versions(agent)["deal"].body == "Hold firm."


def test_a_stale_tab_does_not_overwrite_a_newer_version(agent, owner):
    stale = open_tab(owner)
    save(owner, playbook="From the phone.")

    refused = save(owner, stale, playbook="From the laptop.")

    assert current_versions(agent)["deal"].body == "From the phone."
    assert "saved somewhere else" in text_of(refused)
    assert page(refused).select_one("del").text == "phone"

    save(owner, form_data(refused, "playbook"))
    assert current_versions(agent)["deal"].body == "From the laptop."


def test_a_stale_tab_leaves_alone_what_it_did_not_edit(agent, owner):
    stale = open_tab(owner)
    save(owner, playbook="From the phone.")
    save(owner, stale, persona="From the laptop.")
    assert numbers(agent) == [2, 1, 2]
    assert current_versions(agent)["deal"].body == "From the phone."


def test_sending_one_save_twice_makes_one_version(agent, owner):
    tab = open_tab(owner)
    save(owner, tab, playbook="Never concede.")
    assert not page(save(owner, tab, playbook="Never concede.")).select(".field-error")
    assert numbers(agent) == [2, 1, 1]


def test_save_and_play_again_plays_the_new_version(agent, owner):
    response = save(owner, playbook="Never concede.", play="1")
    seat = agent.seats.get()
    assert response.request["PATH_INFO"] == seat.match.get_absolute_url()
    assert seat.playbook.number == 2


def test_the_editor_sits_under_the_move_in_question(agent, owner):
    match = play(agent)
    first_move = page(owner.get(match.get_absolute_url())).select_one(".move.own")["id"]

    editor = page(owner.get(EDITOR, {"match": match.pk, "move": first_move})).select_one("#editor")

    assert editor.find_previous(class_="move")["id"] == first_move


def test_the_editor_shows_no_match_that_the_agent_was_not_in(owner, rival):
    assert not page(owner.get(EDITOR, {"match": play(rival).pk})).select(".move")


def test_history_marks_the_words_between_any_two_versions(owner):
    for body in ("Accept 5 or more.", "Accept 6 or more.", "Accept 7 or more."):
        save(owner, playbook=body)
    shown = page(owner.get(HISTORY, {"from": 2, "to": 4})).select_one(".differences")
    assert (shown.select_one("del").text, shown.ins.text) == ("5", "7")


def test_restoring_makes_a_new_version(agent, owner):
    starter = current_versions(agent)["deal"].body
    save(owner, playbook="Never concede.")
    owner.post(f"{HISTORY}1/restore/")
    restored = current_versions(agent)["deal"]
    assert (restored.number, restored.body) == (3, starter)


@pytest.mark.parametrize(
    "path",
    [
        "coach/deal/",
        "coach/deal/reading/",
        "coach/deal/autosave/",
        "coach/deal/drafts/",
        "settings/",
        "history/deal/",
        "history/deal/1/restore/",
        "play/deal/",
    ],
)
def test_only_the_owner_may_coach(agent, owner, other_coach, stranger, path):
    save(owner, playbook="Mine.")
    url, data = f"/agents/quill/{path}", {"playbook": "Theirs.", "name": "Theirs"}

    assert other_coach.post(url, data).status_code == 404
    assert other_coach.get(url).status_code in (404, 405)
    assert stranger.post(url, data).url.startswith("/sign-in/")
    assert current_versions(agent)["deal"].body == "Mine."


def test_a_difference_is_in_whole_words():
    assert word_differences("keep the hats", "keep the hat") == [
        Run("same", "keep the "),
        Run("removed", "hats"),
        Run("added", "hat"),
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab .\n\té", max_size=30), st.text("ab .\n\té", max_size=30))
def test_a_difference_holds_both_texts_whole(old, new):
    runs = word_differences(old, new)
    assert "".join(run.words for run in runs if run.change != "added") == old
    assert "".join(run.words for run in runs if run.change != "removed") == new


def test_a_note_saved_by_itself_joins_the_latest_change(agent, owner):
    save(owner, note="The starter")
    save(owner, general="Be kind.", note="Kinder")
    for _ in range(2):
        response = save(owner, note="after the Pip match")

    assert numbers(agent) == [1, 2, 1]
    assert "saved with General playbook version 2" in text_of(response)
    assert "The starter" in text_of(owner.get(HISTORY))
    assert current_versions(agent)["general"].note == "Kinder · after the Pip match"


def test_a_note_too_long_to_join_another_stays_in_its_field(agent, owner):
    save(owner, playbook="Never concede.", note="x" * NOTE_LIMIT)
    refused = save(owner, note="Tougher")

    assert "Please cut 10." in text_of(refused)
    assert form_data(refused, "playbook")["note"] == "Tougher"
    assert current_versions(agent)["deal"].note == "x" * NOTE_LIMIT


def test_history_leads_back_to_the_editor_that_it_was_opened_from(owner):
    def link(response, words):
        return page(response).find("a", string=re.compile(words, re.IGNORECASE))["href"]

    save(owner, general="Be kind.")
    mole = "/agents/quill/coach/mole/"
    history = owner.get(link(owner.get(mole), "History of the general playbook"))
    compared = owner.get(history.request["PATH_INFO"], form_data(history, "next"))
    restored = owner.post(page(history).select_one(".version form")["action"], follow=True)

    assert {link(each, "Back to the editor") for each in (history, compared, restored)} == {mole}
    assert link(owner.get(HISTORY, {"next": "//example.com/"}), "Back to the editor") == EDITOR
