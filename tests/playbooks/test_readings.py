"""What the editor says of each line, and what a saved version goes on meaning."""

import pytest
from django.db import connection

from accounts.coaches import find_or_add_coach
from case import GAME as CASE
from deal import GAME as DEAL
from mole import GAME as MOLE
from operations.apps import add_initial_rows
from playbooks.house import add_house_agents
from playbooks.models import Version
from playbooks.readings import read_together
from playbooks.tasks import check_waiting_drafts
from playbooks.versions import current_versions, restore, save_texts
from playbooks.wordings import with_wording
from players.reader import read_playbook
from tests.making import client_of, page, play_as_worker, text_of
from tests.playbooks.test_editor import EDITOR, save
from tests.scripting import down, judging

WALK, VAGUE = "Always walk away.", "Keep the hats, and walk away if they are rude."


def reading(client, name="playbook", **typed):
    return page(client.post(f"{EDITOR}reading/", typed)).select_one(f"#{name}-reading")


def lines(client, name="playbook", **typed):
    return reading(client, name, **typed).select(".readings > li")


def tapped(client, playbook, button):
    return client.post(f"{EDITOR}reading/", {"playbook": playbook, "add": button["value"]}).text


def first_action(agent):
    return play_as_worker(agent).moves.filter(seat=0).first().content["action"]


def test_each_line_is_shown_with_its_meaning_or_with_the_nearest_tactics(owner):
    heading, followed, unread = lines(owner, playbook=f"## Closing\n- take anything 7+\n- {VAGUE}")
    assert heading["class"] == ["heading"]
    assert followed.select_one(".meaning").text == "Accepts any offer worth 7 or more."
    assert "Did you mean…?" in unread.text
    assert 1 <= len(unread.select("button")) <= 3


@pytest.mark.parametrize(
    ("playbook", "summary"),
    [
        (f"## Opening\n- Open at 9.\n- {VAGUE}", "The bots follow 1 of your 2 lines"),
        (f"Open at 9. {VAGUE}", "The bots follow 1 of your 2 sentences"),
        ("Open at 9.\nOpen at 7.", "The bots follow 1 of your 2 lines"),
        ("Open at 10.\nLet them have the balls.", "The bots follow 2 of your 2 lines"),
        ("Open at 9.", "The bots follow 1 of your 1 line"),
        ("", "The bots have no lines to follow yet"),
    ],
)
def test_the_count_leaves_out_headings_and_credits_no_line_that_always_gives_way(
    owner, playbook, summary
):
    assert reading(owner, playbook=playbook).h2.text == summary


@pytest.mark.parametrize(
    ("general", "playbook", "of_general", "of_playbook"),
    [
        ("Open at 9", "Open at 7", "Always gives way to “{}”.", "Always overrules “{}”."),
        (
            "Never accept less than 7",
            "Take anything worth 5 or more",
            "Overrules “{}” when both cannot be met.",
            "Gives way to “{}” when both cannot be met.",
        ),
        (
            "From move 5 on, never concede",
            "Concede 1 point each turn",
            "Overrules “{}” from move 5 on.",
            "Gives way to “{}” from move 5 on.",
        ),
        (
            "Open at 9 and never walk away",
            "Open at 7",
            "Gives way to “{}” in part.",
            "Overrules “{}” in part.",
        ),
    ],
)
def test_both_lines_say_which_gives_way_and_when(owner, general, playbook, of_general, of_playbook):
    typed = {"general": f"{general}.", "playbook": f"{playbook}."}
    notes = [reading(owner, name, **typed).select_one(".note").text for name in typed]
    assert notes == [of_general.format(playbook), of_playbook.format(general)]


def test_a_line_that_overrules_another_at_several_times_names_it_once(owner):
    both = "Before move 4, hold firm, and from move 6 on, concede 1 point each turn."
    (note,) = lines(owner, playbook=f"Concede 2 points each turn.\n{both}")[1].select(".note")
    assert note.text.endswith("each turn” on moves 1 to 3 and from move 6 on.")


def test_a_line_that_its_heading_sets_aside_says_so_and_counts_as_not_followed(owner):
    shown = reading(owner, playbook="Open at 9.\n\n## Old plan\n- Never bluff.")
    assert shown.h2.text == "The bots follow 1 of your 2 lines"
    assert shown.select_one(".unread .note").text == "Not followed while it is under “Old plan”."


def test_a_line_names_the_heading_that_adds_a_condition_to_it():
    playbook = "As the Mole\n- As the Mole, disable whoever accuses me.\nNever skip a vote."
    _, explicit, appended = read_together(MOLE, {"own": playbook})["own"].lines
    assert (explicit.notes, appended.notes) == ([], ["Limited by the heading “As the Mole”."])


def test_a_tapped_wording_goes_under_its_line_which_then_asks_nothing_more(owner):
    playbook = f"## Closing\n- {VAGUE}\n- Open at 9."
    button = reading(owner, playbook=playbook).button
    written = tapped(owner, playbook, button)
    assert written == f"## Closing\n- {VAGUE}\n- {button.text}\n- Open at 9."
    _, own, added, _ = lines(owner, playbook=written)
    assert ("Reworded below." in own.text, own.button) == (True, None)
    assert added["class"] == ["followed"]
    assert reading(owner, playbook=written).h2.text == "The bots follow 2 of your 2 lines"


@pytest.mark.parametrize(
    "playbook",
    [
        VAGUE.rstrip("."),
        "Walk away if they are\nrude to me. Never accept less\nthan 6.",
        f"Don't:\n- {VAGUE}\n- Bluff.",
        f"| rule |\n|---|\n| {VAGUE} |\n| Open at 9. |",
    ],
)
def test_a_wording_is_followed_however_the_text_is_laid_out_and_changes_no_other_line(playbook):
    def read(text):
        return read_together(DEAL, {"own": text})["own"].lines

    wording, before = "If they repeat an offer twice, walk away.", read(playbook)
    own = next(line.sentence for line in before if "rude" in line.sentence.text)
    after = read(with_wording(DEAL, playbook, wording, own.text, own.line))
    assert sorted(meaning for line in after for meaning in line.reading) == sorted(
        meaning for line in (*before, *read(wording)) for meaning in line.reading
    )


def test_a_line_with_nothing_near_leads_to_the_picker(owner):
    _, line = lines(owner, playbook="If they are rude:\n- Sulk in a corner.")
    assert ("Only a model can follow this." in line.text, line.button) == (True, None)
    assert page(owner.get(EDITOR)).select_one(f".picker {line.a['href']}")


def test_a_wording_finds_its_line_after_the_text_above_has_changed(owner):
    button = reading(owner, playbook=VAGUE).button
    written = tapped(owner, f"Open at 9.\n{VAGUE}\nNever bluff.", button)
    assert written.splitlines()[1:3] == [VAGUE, button.text]


def test_without_javascript_a_wording_goes_into_the_draft_and_is_not_saved(agent, owner):
    button, versions = reading(owner, playbook=VAGUE).button, agent.versions.count()
    typed = {"playbook": f"{VAGUE}\nOpen at 9.", "playbook_version": 1, "add": button["value"]}
    shown = page(owner.post(button["formaction"], typed, follow=True))
    assert shown.select_one("[name=playbook]").text.strip() == f"{VAGUE}\n{button.text}\nOpen at 9."
    assert agent.versions.count() == versions


def test_only_the_coach_can_add_a_wording(owner, other_coach, stranger):
    button = reading(owner, playbook=VAGUE).button
    for url in (button["formaction"], f"{EDITOR}reading/"):
        typed = {"playbook": VAGUE, "add": button["value"]}
        assert [each.post(url, typed).status_code for each in (other_coach, stranger)] == [404, 302]
        assert owner.post(url, {"add": "persona\n\n\nHello."}).status_code == 400


def test_a_coachs_words_stay_text(owner):
    (line,) = lines(owner, playbook='Say "<img src=x onerror=alert(1)>"')
    assert "Says “<img src=x onerror=alert(1)>”" in line.text
    assert not line.select("img")


def test_with_a_model_no_page_reads_a_playbook(agent, owner, gemini):
    match = play_as_worker(agent)
    read_playbook.cache_clear()
    history = "/agents/quill/history/deal/"
    for url in (f"{EDITOR}?match={match.pk}&hint=1", history, "/dashboard/", "/agents/quill/"):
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


@pytest.mark.parametrize(
    ("playbook", "note"),
    [
        ("Equity:\n- Never concede.", "Not followed while it is under “Equity”."),
        ("Never accept under 5,000 points.", "The bots count only in shares"),
    ],
)
def test_an_unread_line_of_a_case_playbook_is_told_what_to_change(playbook, note):
    *_, line = read_together(CASE, {"playbook": playbook})["playbook"].lines
    assert note in line.notes[0]


def test_an_order_under_an_unread_heading_is_offered_as_a_wording():
    playbook = "If it is raining:\n\n- Accept 6 or more"
    *_, line = read_together(DEAL, {"playbook": playbook})["playbook"].lines
    assert line.notes == ["Did you mean…?"]
