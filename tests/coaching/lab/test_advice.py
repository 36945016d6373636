import json

import pytest

from playbooks.versions import current_versions
from tests.coaching.lab.working import calls_spent, played, saved, started, work
from tests.making import form_data, page, text_of
from tests.pressing import press
from tests.screening import EDITOR, save
from tests.support.stand_in import completion, failure

PLAYBOOK = "Be tough.\nAlways be nice."
LONG = "give a little ground each turn, " * 15 + "then stop."


@pytest.fixture
def match(agent):
    saved(agent, PLAYBOOK)
    return played(agent)


def ask(owner, match, gemini, answer):
    gemini.respond = lambda request: completion(request, json.dumps(answer))
    job = work(started(owner.post(f"/matches/{match.pk}/assistant/")))
    return owner.get(job.get_absolute_url())


def notes(*pairs):
    return [{"quote": quote, "problem": problem, "why": "<i>So.</i>"} for quote, problem in pairs]


def quotes(response):
    return [quote.text for quote in page(response).select("blockquote")]


def test_a_quote_that_is_not_in_the_playbook_is_dropped(match, gemini, owner):
    given = notes(("Be tough.", "vague"), ("Be rough.", "vague"), ("", "ignored"))

    shown = ask(owner, match, gemini, {"notes": given, "old": "Be rough.", "new": "Ask for 9."})

    assert quotes(shown) == ["Be tough."]
    assert "Be rough." not in shown.text
    assert "<i>So.</i>" in text_of(shown)
    assert "a model’s opinion" in text_of(shown)


def test_a_line_written_after_the_match_is_not_called_ignored(match, gemini, agent, owner):
    saved(agent, f"{PLAYBOOK}\nWalk early.")
    given = notes(("Walk early.", "ignored"), ("Be tough.", "ignored"))

    assert quotes(ask(owner, match, gemini, {"notes": given})) == ["Be tough."]


def test_its_edit_goes_into_the_editor_unsaved(match, gemini, agent, owner):
    shown = ask(owner, match, gemini, {"notes": [], "old": "Be tough.", "new": "Ask for 9."})

    editor = owner.get(page(shown).find("a", string="Put it in the editor")["href"])

    assert form_data(editor, "playbook")["playbook"] == "Ask for 9.\nAlways be nice."
    assert "not saved yet" in text_of(editor)
    assert current_versions(agent)["deal"].body == PLAYBOOK


def take(owner, shown):
    return owner.get(page(shown).find("a", string="Put it in the editor")["href"])


def playbook_in(editor):
    return form_data(editor, "playbook")["playbook"]


@pytest.mark.parametrize(
    ("playbook", "old", "new", "edited"),
    [
        (PLAYBOOK, "Be tough.", "Be tough. Ask for 9.", "Be tough. Ask for 9.\nAlways be nice."),
        ('Don\'t say "no".\nWait.', "Don’t say “no”.", "Say yes.", "Say yes.\nWait."),
        ("- Be tough.\n- Wait.", "Be tough.", "", "- Wait."),
        ("Wait.\nAsk.\nWait.", "Wait.", "", "Ask.\nWait."),
        (f"{LONG}\nWait.", LONG, f"Never {LONG}", f"Never {LONG}\nWait."),
        ("Ask for 90", "", "Ask for 9", "Ask for 90\nAsk for 9"),
    ],
    ids=["longer", "curly quotes", "deletion", "repeated line", "long", "addition"],
)
def test_the_edit_is_made_whole_and_once(match, gemini, agent, owner, playbook, old, new, edited):
    saved(agent, playbook)
    shown = ask(owner, match, gemini, {"notes": [], "old": old, "new": new})

    assert playbook_in(take(owner, shown)) == edited
    save(owner, playbook=edited)
    assert playbook_in(again := take(owner, shown)) == edited
    assert "Reject the edit" not in text_of(again)


def test_the_edit_is_made_in_the_draft_and_can_be_rejected_after_more_typing(match, gemini, owner):
    shown = ask(owner, match, gemini, {"notes": [], "old": "Be tough.", "new": "Ask for 9."})
    press(owner, owner.get(EDITOR), "Run the drills", playbook=f"Mine.\n{PLAYBOOK}")

    editor = take(owner, shown)
    assert playbook_in(editor) == "Mine.\nAsk for 9.\nAlways be nice."

    rejected = press(owner, editor, "Reject the edit", playbook=f"More.\n{playbook_in(editor)}")
    assert playbook_in(rejected) == f"More.\nMine.\n{PLAYBOOK}"
    assert "Show that draft" not in text_of(rejected)


def test_an_edit_that_does_not_fit_the_draft_changes_nothing_and_says_so(match, gemini, owner):
    shown = ask(owner, match, gemini, {"notes": [], "old": "Be tough.", "new": "Ask for 9."})
    press(owner, owner.get(EDITOR), "Run the drills", playbook="All new.")

    assert playbook_in(editor := take(owner, shown)) == "All new."
    assert "does not have the words to change" in text_of(editor)


@pytest.mark.parametrize(
    "answer", [[], {"old": "Be tough."}, {"notes": 3, "new": [1]}, {"notes": [None, {"quote": 1}]}]
)
def test_an_answer_of_the_wrong_shape_shows_no_advice(match, gemini, owner, answer):
    shown = ask(owner, match, gemini, answer)

    assert (shown.status_code, quotes(shown)) == (200, [])
    assert "Put it in the editor" not in shown.text


def test_it_reads_the_playbook_and_only_the_agents_own_thoughts(agent, owner, game, request):
    match = played(agent, game.key)
    for event in match.events.filter(kind="thought"):
        event.data["think"] = "A notion of mine." if event.seat == 0 else "A notion of theirs."
        event.save()
    gemini = request.getfixturevalue("gemini")

    ask(owner, match, gemini, {})

    [sent] = gemini.requests
    assert game.starter_playbook in sent.user
    assert "A notion of mine." in sent.user
    assert "A notion of theirs." not in sent.user


def test_an_outage_is_not_charged(match, gemini, agent, owner):
    gemini.respond = lambda request: failure(500)

    job = work(started(owner.post(f"/matches/{match.pk}/assistant/")))

    assert (job.status, calls_spent(agent)) == ("failed", 0)


def test_it_is_offered_only_where_there_is_a_model(match, owner, request):
    assert "Ask the assistant" not in owner.get(match.get_absolute_url()).text
    assert owner.post(f"/matches/{match.pk}/assistant/").status_code == 404

    request.getfixturevalue("gemini")
    assert "Ask the assistant (1 lab call)" in owner.get(match.get_absolute_url()).text
