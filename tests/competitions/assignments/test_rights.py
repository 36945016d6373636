from competitions.assignments.models import Assignment, Casting, Work
from privacy.deletion import delete_account
from tests.competitions.assignments.making import SECRETS, fall_due, get, post, shown
from tests.making import client_of, text_of
from tests.support.assignments import hand_in, practise, work_by


def exported(agent):
    return client_of(agent.owner).get("/account/data.json")


def test_each_export_holds_its_own_coachs_words_alone(agent, assignment, ash, birch):
    assignment.change(instructions="INSTRUCTIONMARK")
    hand_in(assignment, ash)
    practise(assignment, ash)
    post(ash, assignment, "reflection/", reflection="ASHREFLECTION")
    words = ["ASHPLAYBOOK", "ASHREFLECTION", "INSTRUCTIONMARK"]

    (work,) = exported(ash).json()["assignment_work"]

    assert (work["hand_in"]["case"], work["reflection"]) == ("ASHPLAYBOOK", "ASHREFLECTION")
    assert not shown(exported(ash), SECRETS[1])
    assert shown(exported(agent), words) == ["INSTRUCTIONMARK"]
    assert not shown(exported(birch), words)


def test_a_deleted_student_leaves_no_work_or_role(agent, assignment, ash, birch):
    hand_in(assignment, ash)
    practise(assignment, ash)
    fall_due(assignment)

    delete_account(ash.owner)

    assert list(Work.objects.all()) == [work_by(assignment, birch)]
    assert Casting.objects.get().coach == birch.owner
    assert "1 student " in text_of(get(agent, assignment))


def test_a_deleted_organisers_assignments_go_with_what_was_handed_in(agent, assignment, ash):
    hand_in(assignment, ash)
    match = practise(assignment, ash)
    fall_due(assignment)

    delete_account(agent.owner)

    assert not Assignment.objects.exists()
    assert not Work.objects.exists()
    replay = client_of(ash.owner).get(match.get_absolute_url())
    assert (replay.status_code, shown(replay, SECRETS[1])) == (200, [])
