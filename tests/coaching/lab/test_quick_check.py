import json
import threading

import pytest

from coaching.experiment import estimate
from coaching.lab import quick_check
from coaching.models import Job
from coaching.rights import export
from matches.models import Match
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    UNREADABLE,
    allow,
    calls_spent,
    in_editor,
    own_steps,
    played,
    run_check,
    saved,
    what_now,
    work,
)
from tests.making import form_data, page, play, play_steps, start, text_of
from tests.support.stand_in import completion, failure

CHECK = "/agents/quill/lab/deal/check/"


@pytest.fixture(autouse=True)
def _one_batch(monkeypatch):
    monkeypatch.setattr(estimate, "SECONDS", 0)


def findings(owner, job):
    return owner.get(job.get_absolute_url())


def test_it_shows_each_changed_move_in_its_position_beside_the_estimate(agent, owner):
    saved(agent, GENEROUS)
    match = played(agent)

    shown = findings(owner, work(run_check(owner, playbook=f"{FIRM}\n{UNREADABLE}")))

    rows = page(shown).select("#job .rows > li")
    assert f"{len(rows)} move" in page(shown).select_one(".verdict").text
    for row in rows:
        before, after = row.select(".grid .action")
        assert before.text != after.text
        assert row.select_one("svg[role]")
        assert "Points for Quill" in row.text
    assert f"Points for {match.seats.get(number=1).name}" not in text_of(shown)
    said = " ".join(page(shown).select_one("#estimate").text.split())
    assert "Likely better" in said
    assert "played 40 matches with each" in said
    assert [line.text for line in page(shown).select("#estimate li")] == [f"Added: {UNREADABLE}"]


def test_the_other_way_round_is_worse_and_names_the_line_that_went(agent, owner):
    saved(agent, f"{FIRM}\n{UNREADABLE}")

    shown = text_of(findings(owner, work(run_check(owner, playbook=GENEROUS))))

    assert "Likely worse" in shown
    assert f"Removed: {UNREADABLE}" in shown
    assert "no finished match of Deal" in shown


def test_a_new_voice_changes_the_words_of_a_speech_and_not_the_move(agent, owner):
    played(agent, "mole")

    job = work(run_check(owner, "mole", persona="Playful and impossible to read. I crack jokes."))

    shown = findings(owner, job)
    assert {chip.text for chip in page(shown).select("summary .chip")} == {"Only the words differ"}
    assert "only a way of talking" in text_of(shown)


def test_it_takes_the_last_positions_of_finished_public_matches(agent, owner, monkeypatch):
    saved(agent, FIRM)
    older, newer = play(agent, seed=1), play(agent, seed=2)
    outdated = play(agent, seed=3)
    Match.objects.filter(pk=outdated.pk).update(rules_version=0)
    work(what_now(owner, newer, play_on=""))
    play(agent, "mole")
    play_steps(start(agent, seed=4), 3)
    monkeypatch.setattr(quick_check, "MOST_POSITIONS", len(own_steps(newer)) + 1)

    job = run_check(owner, playbook=GENEROUS)

    taken = [
        (checked.seat.match, checked.position.step)
        for checked in quick_check.checked_positions(job)
    ]
    assert taken == [*((newer, step) for step in own_steps(newer)), (older, own_steps(older)[-1])]


def test_a_model_is_asked_all_at_once_with_the_old_views_for_two_calls_each(model, agent, owner):
    saved(agent, "The old plan.")
    match = played(agent)
    old = [request.user for request in model.requests if "The old plan." in request.user]
    calls = 2 * len(own_steps(match))
    assert f"Quick check {calls} lab calls" in text_of(owner.get("/agents/quill/coach/deal/"))
    job = run_check(owner, playbook="The new plan.")
    everyone = threading.Barrier(calls, timeout=20)

    def respond(request):
        everyone.wait()
        say = "New words." if "The new plan." in request.user else "Old words."
        return completion(request, json.dumps({"action": "walk", "say": say}))

    model.requests.clear()
    model.respond = respond
    shown = text_of(findings(owner, work(job)))

    new = [prompt.replace("The old plan.", "The new plan.") for prompt in old]
    assert sorted(request.user for request in model.requests) == sorted(old + new)
    assert job.calls == calls_spent(agent) == calls
    assert f"no move changed. The words changed in {len(old)}." in shown
    assert shown.index("Old words.") < shown.index("New words.")
    assert export(agent.owner)["lab"][0]["result"]["moves"][0][1]["say"] == "New words."


def test_nothing_is_charged_when_the_model_fails(model, agent, owner):
    played(agent)
    job = run_check(owner, playbook=GENEROUS)
    model.respond = lambda request: failure(400)

    shown = text_of(findings(owner, work(job)))

    assert "could not be finished" in shown
    assert calls_spent(agent) == 0


def test_on_a_model_the_bots_give_no_estimate(model, agent, owner):
    played(agent)
    job = run_check(owner, playbook=GENEROUS)
    assert not page(findings(owner, job)).select("#estimate")
    assert not page(findings(owner, work(job))).select("#estimate")
    assert "bots" not in page(owner.get("/agents/quill/lab/deal/")).select_one("main").text


def test_a_coach_with_no_lab_calls_is_told_so_and_keeps_the_draft(gemini, agent, owner):
    played(agent)
    allow(0)
    editor = page(owner.get("/agents/quill/coach/deal/"))
    assert editor.select_one("button.priced").has_attr("disabled")
    assert "no lab calls left" in editor.select_one("#why-check").text

    owner.post(CHECK, in_editor(owner, playbook=GENEROUS))

    assert not Job.objects.exists()
    assert in_editor(owner)["playbook"] == GENEROUS


def test_it_waits_and_can_be_cancelled_and_the_draft_stays_in_the_editor(agent, owner):
    versions = agent.versions.count()
    job = run_check(owner, playbook=FIRM, note="Firmer")
    assert run_check(owner, playbook=FIRM) == job
    assert "The bots are playing both" in text_of(findings(owner, job))

    shown = owner.post(f"/lab/{job.pk}/cancel/", follow=True)

    assert "You cancelled this" in text_of(shown)
    assert not work(job).result
    assert in_editor(owner).items() >= {"playbook": FIRM, "note": "Firmer"}.items()
    assert agent.versions.count() == versions


def test_with_nothing_changed_it_says_so_and_keeps_the_note(owner):
    response = owner.post(CHECK, in_editor(owner, note="An idea"))

    assert "Nothing differs from the saved version" in text_of(response)
    assert form_data(response, "playbook")["note"] == "An idea"
    assert not Job.objects.exists()


@pytest.mark.parametrize("typed", ["Write to me at ann@example.com.", "Too long. " * 500])
def test_a_refused_draft_runs_nothing_and_loses_no_typing(owner, typed):
    response = owner.post(CHECK, in_editor(owner, playbook=typed))

    assert not Job.objects.exists()
    assert form_data(response, "playbook")["playbook"] == typed
    assert page(response).select_one(".field-error")


def test_it_is_the_owners_alone(owner, other_coach, stranger):
    typed = in_editor(owner, playbook=FIRM)
    url = run_check(owner, playbook=FIRM).get_absolute_url()

    assert other_coach.get(url).status_code == other_coach.post(CHECK, typed).status_code == 404
    assert stranger.get(url).url.startswith("/sign-in/")
    assert stranger.post(CHECK, typed).url.startswith("/sign-in/")
    assert Job.objects.count() == 1
