"""What the editor says of each line, and what a saved version goes on meaning."""

from playbooks.house import add_house_agents
from playbooks.models import Version
from playbooks.versions import current_versions, restore, save_texts
from tests.making import page, play, text_of
from tests.playbooks.test_editor import EDITOR, save

WALK = "Always walk away."


def lines(client, name="playbook", **typed):
    found = page(client.post(f"{EDITOR}reading/", typed))
    return found.select(f"#{name}-reading > li")


def first_action(agent):
    return play(agent).moves.filter(seat=0).first().content["action"]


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


def test_with_a_model_the_reading_is_only_a_help(agent, owner, gemini):
    playbook = f"{WALK}\nCompliment their taste in hats."
    shown = text_of(save(owner, playbook=playbook))
    assert "The model is given every word." in shown
    assert "Needs a model" not in shown
    play(agent)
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
    thought = play(agent).moves.filter(seat=0).first().content["think"]
    assert thought.endswith("Following “Open by asking for 3 points.”")


def test_a_house_agent_gets_a_new_version_only_when_its_text_is_read_differently(db):
    pip = Version.objects.get(agent__name="Pip", text="deal")
    before = Version.objects.count()
    add_house_agents()
    assert Version.objects.count() == before

    Version.objects.filter(pk=pip.pk).update(readings=None)
    add_house_agents()
    newest = current_versions(pip.agent)["deal"]
    assert (newest.number, newest.readings) == (2, pip.readings)
