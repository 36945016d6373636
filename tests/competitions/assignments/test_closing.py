"""The tournament at the due date."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Plan
from clubs.membership import join, remove
from competitions.assignments import tasks
from competitions.tournaments.models import Tournament
from matches.models import Seat
from playbooks.versions import save_texts
from privacy.deletion import delete_agent
from referee.catalog import load_game
from tests.competitions.assignments.making import SETUP, fall_due, get, post, typed
from tests.making import fast_forward, text_of
from tests.support.assignments import assign, hand_in, play_tournament, student, work_by


def playbooks_in(tournament):
    entries = tournament.entries.all()
    return {(e.name, e.seat, e.versions.get(text="case").body) for e in entries}


def test_the_sweep_starts_one_tournament_and_only_once_it_is_due(assignment):
    tasks.sweep()
    assert not Tournament.objects.exists()

    fall_due(assignment)
    tasks.sweep()

    tournament = Tournament.objects.get()
    assert (tournament.setup, tournament.is_confidential, tournament.round) == (SETUP, True, 1)


def test_a_hand_in_plays_and_without_one_what_was_saved_by_the_due_date(assignment, ash, birch):
    hand_in(assignment, ash)
    for each in (ash, birch):
        save_texts(each, {"case": "In time."})
    assignment.change(due_at=timezone.now())
    save_texts(birch, {"case": "Too late."})

    tasks.sweep()

    expected = {("Ash", 0, "ASHPLAYBOOK"), ("Birch", 1, "In time.")}
    assert playbooks_in(Tournament.objects.get()) == expected


def test_those_who_left_or_have_no_agent_do_not_play(club, assignment):
    left, deleted = student(club, "Cedar"), student(club, "Dill")
    for each in (left, deleted):
        hand_in(assignment, each)
    remove(left.owner.memberships.get())
    delete_agent(deleted)
    join(club, "By name", None)
    assert "erased with its agent" in text_of(get(deleted, assignment))

    fall_due(assignment)

    assert {entry.name for entry in assignment.tournament.entries.all()} == {"Ash", "Birch"}


def test_the_house_takes_a_role_in_which_no_student_has_an_agent(club, assignment, birch):
    work_by(assignment, student(club, "Cedar"))
    delete_agent(birch)

    tournament = play_tournament(assignment, fast_forward)

    seats = Seat.objects.finished().filter(match__in_tournament__tournament=tournament)
    assert {(seat.number, seat.agent.is_house) for seat in seats} == {(0, False), (1, True)}


def test_with_no_step_for_an_agent_there_is_no_tournament(club, birch):
    assignment = assign(club, SETUP, steps=["negotiate"])
    fall_due(assignment)
    assert (assignment.tournament, assignment.why_not_started) == (None, "")


def test_an_organiser_is_warned_then_told_why_and_can_try_again(agent, owner, assignment):
    Plan.objects.update(tournament_calls_a_day=0)
    assert "could not start. One round needs 1 call" in text_of(get(agent, assignment))

    fall_due(assignment)
    assert "did not start. One round needs" in text_of(get(agent, assignment))
    assert "Its tournament did not start" in text_of(owner.get("/dashboard/"))

    Plan.objects.update(tournament_calls_a_day=100)
    post(agent, assignment, "play/")
    post(agent, assignment, "play/")
    assert assignment.tournament == Tournament.objects.get()


def test_a_refused_play_now_leaves_the_assignment_open(agent, club, ash):
    assignment = assign(club, SETUP)
    assert "Fewer than two students" in text_of(post(agent, assignment, "play/"))
    assert not assignment.is_due


def test_moving_the_date_gives_one_that_did_not_start_another_go(agent, club, ash):
    assignment = assign(club)
    fall_due(assignment)
    post(agent, assignment, "edit/", **typed())
    student(club, "Birch")

    fall_due(assignment)

    assert assignment.has_started


@pytest.mark.parametrize("fields", [{}, {"is_blind": True}, None], ids=["roles", "blind", "deal"])
def test_a_class_of_30_fits_the_free_plan_and_the_usual_budget_on_a_model(
    settings, gemini, club, fields
):
    settings.DAILY_BUDGET_USD = 5
    for number in range(30):
        student(club, f"Agent{number}")
    setup = None if fields is None else load_game("case").formats[2].setup
    assignment = assign(club, setup, **fields or {}, due_at=timezone.now() + timedelta(1))

    fall_due(assignment)

    assert (assignment.notice, assignment.tournament.round) == ("", 1)
    assert assignment.tournament.rounds >= 3


def test_a_blind_case_stays_hidden_while_its_tournament_has_not_started(agent, club, ash, birch):
    assignment = assign(club, SETUP, is_blind=True)
    Plan.objects.update(tournament_calls_a_day=0)
    fall_due(assignment)
    assert assignment.notice and "Storymarker" not in text_of(get(ash, assignment))

    post(agent, assignment, "reveal/")
    assert "Storymarker" in text_of(get(ash, assignment))
