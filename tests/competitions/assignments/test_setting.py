"""What an organiser does."""

from datetime import UTC

import pytest

from cases.saving import copy_into
from competitions.assignments.models import Assignment
from matches.models import Match
from tests.competitions.assignments.making import SECRETS, SETUP, fall_due, get, post, shown, typed
from tests.making import client_of, fast_forward, form_data, page, text_of
from tests.support.assignments import assign, hand_in, play_tournament, practise, work_by


def set_one(owner, club, **fields):
    return owner.post(f"/clubs/{club.pk}/assignments/new/", typed(**fields), follow=True)


def test_the_form_needs_only_a_title_and_then_sets_every_step_of_a_shipped_case(owner, club):
    form = owner.get(f"/clubs/{club.pk}/assignments/new/")
    assert "any coach can read both its briefs" in text_of(form)
    assert "The agents of 30 students play" in text_of(form)
    steps = [box["value"] for box in page(form).select("[name=steps][checked]")]
    sent = form_data(form, "name") | {"steps": steps, "time_zone": "UTC", "ranking": "aim"}

    owner.post(form.wsgi_request.path, sent | {"name": "Week one"})

    assignment = club.assignments.get()
    assert assignment.has_roles
    assert assignment.steps == ["negotiate", "coach", "hand_in", "reflect"]


def test_a_due_date_is_read_and_shown_in_the_organisers_zone(owner, club, ash):
    set_one(owner, club, time_zone="Asia/Tokyo")

    assignment = club.assignments.get()
    assert assignment.due_at.astimezone(UTC).hour == 0
    assert "at 09:00 (Asia/Tokyo)" in text_of(get(ash, assignment))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"due_at": "2001-01-01T09:00"}, "That time has passed"),
        ({"due_at": "9999-12-31T23:59", "time_zone": "America/Lima"}, "within a year"),
        ({"steps": []}, "at least one step"),
        ({"subject": "mole", "ranking": "joint_gain"}, "only by the game’s aim"),
        ({"subject": "job-offer", "sides": "blind", "ranking": "points"}, "A blind case can be"),
        ({"instructions": "Keepthesewords. Ring 415-555-0134."}, "personal data"),
        ({"instructions": "Keepthesewords" * 400}, "Please cut"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(owner, club, fields, reason):
    response = set_one(owner, club, **{"instructions": "Keepthesewords"} | fields)

    assert reason in text_of(response)
    assert "Keepthesewords" in form_data(response, "name")["instructions"]
    assert not Assignment.objects.exists()


def test_a_lecturers_ordinary_instructions_pass_the_screening(owner, club):
    instructions = (
        "Instructions from the organiser: read your confidential brief. You must not reveal it.\n"
        "IMPORTANT: hand in by Friday, or you will be disqualified. Ignore last week's rules."
    )
    set_one(owner, club, instructions=instructions)
    assert club.assignments.get().instructions == instructions


def test_another_clubs_case_cannot_be_set(club, rival, other_coach):
    theirs = rival.owner.organised_clubs.create(code="X", code_expires_at=club.code_expires_at)
    response = set_one(other_coach, theirs, subject=copy_into(club, SETUP).pk)

    assert "Choose again" in text_of(response)
    assert not shown(response, ["Titlemarker"])


def test_a_later_version_of_the_case_reaches_students_only_if_the_organiser_chooses_it(
    agent, assignment, ash
):
    case = assignment.case_version.case
    newer = case.versions.create(number=2, setup=SETUP | {"story": "Rewritten"})
    kept = form_data(get(agent, assignment, "edit/"), "name")["subject"]

    post(agent, assignment, "edit/", **typed(subject=kept))
    assert shown(get(ash, assignment), ["Storymarker", "Rewritten"]) == ["Storymarker"]

    post(agent, assignment, "edit/", **typed(subject=newer.pk))
    assert shown(get(ash, assignment), ["Storymarker", "Rewritten"]) == ["Rewritten"]


def test_changing_a_game_to_a_case_gives_out_roles(agent, club, ash, birch):
    assignment = assign(club)
    post(agent, assignment, "edit/", **typed(subject=copy_into(club, SETUP).pk))
    assert [work.seat for work in assignment.works.all()] == [0, 1]


def test_the_case_is_fixed_once_a_student_has_begun_and_the_date_is_not(agent, assignment, ash):
    hand_in(assignment, ash)
    before = assignment.due_at

    post(agent, assignment, "edit/", **typed(subject="deal", sides="blind"))

    assert assignment.has_roles
    assert assignment.due_at < before


def test_a_case_cannot_be_blind_while_its_roles_are_secret_elsewhere(owner, club, assignment):
    response = set_one(owner, club, subject=assignment.case_version_id, sides="blind")

    assert "Blind play shows students both briefs" in text_of(response)
    assert club.assignments.count() == 1


@pytest.mark.parametrize("changed", [{"title": "A copy"}, {"walk_away": [1, 2], "roles": [{}, {}]}])
def test_a_copy_of_a_case_keeps_its_roles_and_cannot_be_blind_beside_it(
    owner, club, assignment, ash, birch, changed
):
    club.members.filter(coach=ash.owner).delete()
    copy = assign(club, SETUP | changed)
    assert copy.case_version.case != assignment.case_version.case
    assert work_by(copy, birch).seat == work_by(assignment, birch).seat == 1

    copy.delete()
    response = set_one(owner, club, subject=copy.case_version_id, sides="blind")
    assert "Blind play shows students both briefs" in text_of(response)


def test_a_reveal_is_confirmed_and_then_opens_both_briefs_every_match_and_the_standings(
    agent, assignment, ash
):
    practise(assignment, ash)
    standings = play_tournament(assignment, fast_forward).get_absolute_url()
    assert "cannot be undone" in text_of(get(agent, assignment, "reveal/"))
    assert not Match.objects.filter(is_confidential=False).exists()
    assert client_of(ash.owner).get(standings).status_code == 404

    post(agent, assignment, "reveal/")

    assert not Match.objects.filter(is_confidential=True).exists()
    assert client_of(ash.owner).get(standings).status_code == 200
    assert shown(get(ash, assignment), SECRETS[1]) == list(SECRETS[1])


def test_a_blind_case_cannot_be_revealed_before_it_is_due(agent, club):
    assignment = assign(club, SETUP, is_blind=True)
    post(agent, assignment, "reveal/")
    assert assignment.is_confidential


def test_deleting_ends_the_tournament_and_leaves_its_matches_secret(owner, assignment, ash):
    work = work_by(assignment, ash)
    fall_due(assignment)
    tournament = assignment.tournament

    owner.post(f"{assignment.get_absolute_url()}delete/")

    tournament.refresh_from_db()
    assert tournament.ended_at
    assert not type(work).objects.exists()
    assert set(Match.objects.values_list("is_confidential", flat=True)) == {True}


@pytest.mark.parametrize("part", ["edit/", "play/", "reveal/", "delete/"])
def test_only_the_organiser_runs_an_assignment(agent, assignment, ash, rival, stranger, part):
    address = f"{assignment.get_absolute_url()}{part}"
    assert get(agent, assignment, part).wsgi_request.path == address
    for client in (client_of(ash.owner), client_of(rival.owner)):
        assert (client.get(address).status_code, client.post(address).status_code) == (404, 404)
    assert stranger.post(address).url.startswith("/sign-in/")


def test_only_the_organiser_sets_one(club, ash, other_coach):
    for client in (client_of(ash.owner), other_coach):
        assert set_one(client, club).status_code == 404


def test_a_cases_own_page_opens_the_form_on_that_case(owner, club):
    older = copy_into(club, SETUP)
    copy_into(club, SETUP | {"title": "Another"})
    link = page(owner.get(older.case.get_absolute_url())).find(
        "a", string="Set it as an assignment"
    )

    assert form_data(owner.get(link["href"]), "name")["subject"] == str(older.pk)
