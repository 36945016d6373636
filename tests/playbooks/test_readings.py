"""What the editor says of each line, and what a saved version goes on meaning."""

import pytest
from django.db import connection

from accounts.coaches import find_or_add_coach
from operations.apps import add_initial_rows
from playbooks.house import add_house_agents
from playbooks.models import Version
from playbooks.tasks import check_waiting_drafts
from playbooks.versions import current_versions, restore, save_texts
from players.reader import read_playbook
from tests.making import client_of, page, play_as_worker, text_of
from tests.playbooks.test_editor import EDITOR, save
from tests.scripting import down, judging

WALK = "Always walk away."


def lines(client, name="playbook", **typed):
    found = page(client.post(f"{EDITOR}reading/", typed))
    return found.select(f"#{name}-reading > li")


def first_action(agent):
    return play_as_worker(agent).moves.filter(seat=0).first().content["action"]


def test_each_line_is_shown_with_its_meaning_or_with_the_nearest_tactics(owner):
    heading, understood, unread = lines(owner, playbook="Closing\n- take anything 7+\nbe lovely")
    assert (heading.text, heading["class"]) == ("Closing", ["heading"])
    assert "Understood as: Accepts any offer worth 7 or more." in understood.text
    assert "Needs a model" in unread.text
    assert [button["data-after"] for button in unread.select("button")] == ["2"] * 3


def test_a_contradiction_is_flagged_in_both_playbooks(owner):
    typed = {"general": "Never accept less than 7.", "playbook": "Take anything worth 5 or more."}
    for name, other in (("general", "playbook"), ("playbook", "general")):
        (line,) = lines(owner, name, **typed)
        assert f"Contradicts: {typed[other]}" in line.text


def test_a_coachs_words_stay_text(owner):
    (line,) = lines(owner, playbook='Say "<img src=x onerror=alert(1)>"')
    assert "Says “<img src=x onerror=alert(1)>”" in line.text
    assert not line.select("img")


def test_with_a_model_no_page_reads_a_playbook(agent, owner, gemini):
    match = play_as_worker(agent)
    read_playbook.cache_clear()
    history = "/agents/quill/history/deal/"
    for url in (f"{EDITOR}?match={match.pk}&lesson=1", history, "/dashboard/", "/agents/quill/"):
        response = owner.get(url)
        assert response.status_code == 200
        assert not page(response).select(".readings, .picker, [hx-post]")
    assert owner.post(f"{EDITOR}reading/", {"playbook": WALK}).status_code == 404
    assert read_playbook.cache_info().misses == 0


def test_with_a_model_every_word_is_sent(agent, owner, gemini):
    playbook = f"{WALK}\nCompliment their taste in hats."
    save(owner, playbook=playbook)
    play_as_worker(agent)
    assert any(playbook in request.user for request in gemini.requests)


def test_a_version_plays_by_the_reading_that_was_saved_with_it(agent, owner):
    (walker,) = save_texts(agent, {"deal": WALK})
    assert first_action(agent) == "walk"
    assert "keeps the meaning" not in text_of(owner.get(EDITOR))

    # As if another reader had read these words as a walk.
    Version.objects.filter(pk=walker.pk).update(body="Be lovely.")
    assert first_action(agent) == "walk"
    assert "keeps the meaning that it was saved with" in text_of(owner.get(EDITOR))

    save_texts(agent, {"deal": "Be lovely!"})
    assert first_action(agent) == "propose"
    restore(Version.objects.get(pk=walker.pk))
    assert first_action(agent) == "walk"


def test_a_version_from_before_the_learned_reader_keeps_to_the_fixed_wordings(agent):
    save_texts(agent, {"deal": f"{WALK}\nOpen by asking for 3 points."})
    agent.versions.update(readings=None)
    thought = play_as_worker(agent).moves.filter(seat=0).first().content["think"]
    assert thought.endswith("Following “Open by asking for 3 points.”")


@pytest.mark.parametrize("by", ["editor", "check", "welcome"])
def test_a_save_reads_nothing_inside_its_transaction(owner, gemini, by):
    words = f"{WALK} Saved by the {by}."
    if by == "check":
        gemini.respond = down
        owner.post(EDITOR, {"general": words, "general_version": 1})
    gemini.respond = judging()
    newcomer, depth = client_of(find_or_add_coach("cy@example.com")[0]), transactions()
    texts_read = set()

    def watch(execute, *statement):
        if transactions() > depth:
            texts_read.add(read_playbook.cache_info().misses)
        else:
            texts_read.clear()
        if statement[0].startswith('INSERT INTO "playbooks_version"'):
            assert len(texts_read) == 1
        return execute(*statement)

    with connection.execute_wrapper(watch):
        if by == "editor":
            save(owner, general=words)
        elif by == "check":
            check_waiting_drafts()
        else:
            newcomer.post("/welcome/", {"name": "Nib", "persona": "Dry.", "deal": words})

    assert Version.objects.get(body=words).reading_for("deal")


def transactions():
    return len(connection.atomic_blocks)


def test_a_start_with_nothing_new_reads_no_playbook(agent):
    before = Version.objects.count(), read_playbook.cache_info()
    add_initial_rows()
    assert (Version.objects.count(), read_playbook.cache_info()) == before


@pytest.mark.parametrize(
    "old", [{"body": "Be kind."}, {"readings": None}, {"readings": {"deal": []}}]
)
def test_a_house_text_that_changed_or_lacks_a_games_reading_gets_a_new_version(db, old):
    pip = Version.objects.get(agent__name="Pip", text="general")
    Version.objects.filter(pk=pip.pk).update(**old)
    add_house_agents()
    newest = current_versions(pip.agent)["general"]
    assert (newest.number, newest.body, newest.readings) == (2, pip.body, pip.readings)
