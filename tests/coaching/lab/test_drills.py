from itertools import count

import pytest

from coaching.lab.drills import MOST_KEPT
from coaching.models import Job, KeptDrill
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    allow,
    keep_drill,
    marks,
    own_steps,
    played,
    run_drills,
    saved,
    work,
)
from tests.making import form_data, page, play, text_of

EDITOR = "/agents/quill/coach/deal/"
DRILLS = "/agents/quill/lab/deal/drills/"


def in_editor(owner, **typed):
    return form_data(owner.get(EDITOR), "playbook") | typed


def test_a_draft_shows_what_it_fixed_and_what_it_broke(agent, owner):
    saved(agent, FIRM)
    firm = marks(owner, work(run_drills(owner)))
    saved(agent, GENEROUS)
    generous = marks(owner, work(run_drills(owner)))

    job = work(run_drills(owner, data=in_editor(owner, playbook=FIRM)))

    words = {("Fails", "Passes"): "Fixed", ("Passes", "Fails"): "Broke"}
    expected = {title: words.get((generous[title], now), now) for title, now in firm.items()}
    assert marks(owner, job) == expected
    fixed, broke = map(list(expected.values()).count, ("Fixed", "Broke"))
    assert fixed and broke
    assert f"It fixed {fixed} and broke {broke}." in text_of(owner.get(job.get_absolute_url()))


def test_a_tried_draft_is_not_saved_and_waits_in_the_editor(agent, owner):
    versions = agent.versions.count()

    work(run_drills(owner, data=in_editor(owner, playbook=FIRM, general="Be brief.")))

    assert agent.versions.count() == versions
    assert in_editor(owner).items() >= {"playbook": FIRM, "general": "Be brief."}.items()


@pytest.mark.parametrize("typed", ["Write to me at ann@example.com.", "Too long. " * 500])
def test_a_refused_draft_runs_nothing_and_loses_no_typing(owner, typed):
    response = owner.post(DRILLS, in_editor(owner, playbook=typed))

    assert not Job.objects.exists()
    assert form_data(response, "playbook")["playbook"] == typed
    assert page(response).select_one(".field-error")


def test_a_draft_that_the_allowance_cannot_cover_loses_no_typing(gemini, owner):
    allow(3)

    response = owner.post(DRILLS, in_editor(owner, playbook=FIRM), follow=True)

    assert "you have 3 left" in text_of(response)
    assert in_editor(owner)["playbook"] == FIRM


def test_a_kept_drill_passes_on_just_the_moves_that_were_marked(agent, owner, game):
    match = played(agent, game.key)
    forms = (
        (url, page(owner.get(url)).select("label.check"))
        for step in reversed(own_steps(match))
        for url in [f"/matches/{match.pk}/moves/{step}/drill/"]
    )
    url, labels = next(form for form in forms if form[1])
    options = [label.text.strip() for label in labels]
    assert len(set(options)) == len(options)

    owner.post(url, {"title": "<b>Mine</b>", "acceptable": range(len(options))})
    job = work(run_drills(owner, game.key))
    assert marks(owner, job)["<b>Mine</b>"] == "Passes"

    row = page(owner.get(job.get_absolute_url())).find(string=" <b>Mine</b>").find_parent("li")
    made = row.select_one(".deed").text
    others = [index for index, option in enumerate(options) if option != made]
    owner.post(url, {"title": "Mine", "acceptable": others})
    assert marks(owner, work(run_drills(owner, game.key)))["Mine"] == "Fails"
    assert KeptDrill.objects.count() == 1


def test_the_page_for_keeping_a_drill_shows_the_secrets_and_what_was_marked(agent, owner):
    saved(agent, "Open by asking for 10 points.\nConcede 0 points each turn.\n" + FIRM)
    match = next(m for seed in count() if (m := play(agent, "deal", seed)).step > 8)
    keep_drill(owner, match, "Mine", [1, 2])

    shown = owner.get(f"/matches/{match.pk}/moves/{own_steps(match)[-1]}/drill/")

    assert "Points for Quill" in text_of(shown)
    assert form_data(shown, "title")["title"] == "Mine"
    assert [box["value"] for box in page(shown).select("[checked]")] == ["1", "2"]


def test_a_removed_drill_is_no_longer_run(agent, owner):
    keep_drill(owner, played(agent), "Mine")
    before = work(run_drills(owner))

    owner.post(f"{DRILLS}{KeptDrill.objects.get().pk}/remove/")

    assert "Mine" not in marks(owner, work(run_drills(owner))) | marks(owner, before)


@pytest.mark.parametrize("acceptable", [[], [9999], ["walk"]])
def test_a_drill_needs_a_legal_move_and_its_title_is_not_lost(agent, owner, acceptable):
    response = keep_drill(owner, played(agent), "Mine", acceptable)

    assert not KeptDrill.objects.exists()
    assert page(response).select_one(".field-error")
    assert form_data(response, "title")["title"] == "Mine"


def test_there_is_a_limit_to_the_drills_kept_for_a_game(agent, owner):
    match = played(agent)
    seat = match.seats.get(agent=agent)
    for step in range(100, 100 + MOST_KEPT):
        seat.kept_drills.create(step=step, title="Old", acceptable=[])

    assert "Remove one first" in text_of(keep_drill(owner, match))
    assert KeptDrill.objects.count() == MOST_KEPT
