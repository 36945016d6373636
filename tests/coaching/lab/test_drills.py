from importlib import import_module
from itertools import count

import pytest
from django.apps import apps

from coaching.lab.drills import MOST_KEPT
from coaching.models import Job, KeptDrill
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    allow,
    in_editor,
    keep_drill,
    marks,
    own_steps,
    played,
    run_drills,
    saved,
    work,
)
from tests.making import form_data, page, play, text_of

DRILLS = "/agents/quill/lab/deal/drills/"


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
    assert "and marked the moves that you would accept" in row.text
    made = row.select_one(".review .action").text
    if worth := row.select_one(".review .hint"):
        made = f"{job.result['draft'][f'kept-{KeptDrill.objects.get().pk}']['action'].capitalize()}"
        made += f", for {worth.text.removeprefix('Worth ').removesuffix(' to it.')}"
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


def test_editing_or_removing_a_kept_drill_changes_no_earlier_result(agent, owner):
    match = played(agent)
    keep_drill(owner, match, "Mine")
    earlier = work(run_drills(owner))
    found = marks(owner, earlier)

    keep_drill(owner, match, "Renamed", [1, 2, 3])
    assert marks(owner, earlier) == found
    owner.post(f"{DRILLS}{KeptDrill.objects.get().pk}/remove/")

    assert marks(owner, earlier) == found
    assert set(found) - set(marks(owner, work(run_drills(owner)))) == {"Mine"}


def test_a_result_names_its_version_and_knows_when_the_draft_has_been_saved(agent, owner):
    url = work(run_drills(owner, data=in_editor(owner, playbook=FIRM))).get_absolute_url()
    saved(agent, GENEROUS)
    assert "compared with version 1. It is not saved." in text_of(owner.get(url))

    saved(agent, FIRM)

    assert "version 1. You have since saved it as version 3." in text_of(owner.get(url))


def test_an_agent_with_the_name_of_another_seat_swaps_with_it():
    drill = next(each for each in load_game("mafia").drills if "Robin is" in str(each.moves))

    swapped = drill.played_by("Sable")

    assert swapped.names[:2] == ["Sable", "Robin"]
    assert "Sable is mafia" in str(swapped.moves)
    assert swapped.played_by("Robin").moves == drill.moves


def test_offers_are_ticked_by_their_worth_and_an_older_choice_of_shares_is_kept(agent, owner):
    match = played(agent)
    step = own_steps(match)[-1]
    url = f"/matches/{match.pk}/moves/{step}/drill/"
    labels = [label.text.strip() for label in page(owner.get(url)).select("label.check")]
    assert len(labels) <= 13
    keep_drill(owner, match, "Mine", [labels.index("Propose, for 10 points")])
    one, *others = KeptDrill.objects.get().acceptable
    assert others

    KeptDrill.objects.update(acceptable=[one])
    owner.post(url, form_data(owner.get(url), "title") | {"title": "Renamed"})

    assert KeptDrill.objects.values_list("title", "acceptable").get() == ("Renamed", [one])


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


@pytest.mark.parametrize("is_done", [False, True])
def test_a_run_from_before_jobs_held_their_drills_is_given_a_copy(agent, owner, is_done):
    keep_drill(owner, played(agent), "Mine")
    keep_drill(owner, played(agent, "mole"), "Of another game")
    job = work(run_drills(owner), deliveries=is_done)
    request = job.request
    Job.objects.update(request={key: request[key] for key in ("saved", "draft", "kept_from")})

    migration = import_module("coaching.migrations.0010_drill_jobs_hold_their_drills")
    migration.copy_kept_drills_into_jobs(apps, None)

    assert work(job).request == request
    assert "Mine" in marks(owner, job)
