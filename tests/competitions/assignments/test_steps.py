"""What a student sees and does."""

import pytest

from clubs.membership import join, remove, start_club
from competitions.assignments import organising
from matches.models import Match
from playbooks.versions import save_texts
from tests.clubs.making import browser, come, write_down
from tests.competitions.assignments.making import SECRETS, SETUP, fall_due, get, post, shown
from tests.making import client_of, fast_forward, form_data, page, text_of
from tests.pressing import press
from tests.support import in_person
from tests.support.assignments import (
    assign,
    hand_in,
    negotiate,
    play_tournament,
    practise,
    student,
    work_by,
)


def follow(client, response, label):
    link = next(a for a in page(response).select("main a") if a.text.startswith(label))
    return client.get(link["href"], follow=True)


def newest():
    return Match.objects.latest("pk")


def test_a_student_sees_their_own_role_and_the_organiser_both(agent, assignment, ash, birch):
    both = [*SECRETS[0], *SECRETS[1]]
    assert shown(get(ash, assignment), both) == list(SECRETS[0])
    assert shown(get(birch, assignment), both) == list(SECRETS[1])
    assert shown(get(agent, assignment), both) == both


def test_even_a_public_clubs_assignment_is_for_its_members(agent, other_coach, stranger):
    club = start_club(agent.owner, "Open", is_private=False)
    address = assign(club, SETUP).get_absolute_url()
    for part in ("", "negotiate/", "hand-in/", "reflection/"):
        assert other_coach.post(address + part).status_code == 404
        assert stranger.post(address + part).url.startswith("/sign-in/")
    assert "Week three" not in text_of(other_coach.get(club.get_absolute_url()))


def test_a_step_that_was_not_set_cannot_be_taken(club, ash):
    assignment = assign(club, SETUP, steps=["coach"])
    for part in ("negotiate/", "hand-in/", "reflection/"):
        assert post(ash, assignment, part, name="Ann").status_code == 404


def test_the_dashboard_and_the_club_page_lead_to_it(assignment, ash):
    for address in ("/dashboard/", assignment.club.get_absolute_url()):
        links = page(client_of(ash.owner).get(address)).select("main a")
        assert assignment.get_absolute_url() in [link["href"] for link in links]


def test_a_latecomer_takes_the_role_that_is_short(club, assignment, birch):
    remove(birch.owner.memberships.get())
    late = [student(club, name) for name in ("Cedar", "Dill", "Elm")]
    assert [work_by(assignment, each).seat for each in late] == [1, 0, 1]


def test_a_role_outlasts_leaving_and_the_assignment_itself(club, assignment, ash, birch):
    for each in (ash, birch):
        remove(each.owner.memberships.get())
    assert get(birch, assignment).status_code == 404
    organising.delete(assignment)
    join(club, "Back again", birch.owner)

    assert work_by(assign(club, SETUP), birch).seat == 1


def test_a_student_who_joined_by_name_negotiates_with_no_agent(club, settings):
    settings.JOIN_BY_NAME = True
    assignment = assign(club, SETUP, steps=["negotiate", "reflect"])
    client, word_page = come(club, "Cy", browser())
    _, landed = write_down(client, word_page)
    assert landed.wsgi_request.path == assignment.get_absolute_url()
    assert "Week three" in text_of(client.get("/dashboard/", follow=True))
    assert "something to call you" in text_of(press(client, landed, "Take your seat"))

    press(client, landed, "Take your seat", name="Cy")

    assert newest().in_assignment.work.coach == club.members.get(name="Cy").coach


def test_playing_in_person_again_keeps_the_role_and_the_secrecy(assignment, birch):
    client, first = client_of(birch.owner), negotiate(assignment, birch)
    in_person.move(first, birch.owner, action="walk")

    press(client, client.get(first.get_absolute_url()), "Play again")

    assert newest() != first
    for match in (first, newest()):
        assert (match.setup, match.is_confidential) == (SETUP, True)
        assert match.seats.get(coach=birch.owner).number == 1
        assert match.in_assignment.step == "negotiate"


def test_the_whole_coaching_loop_stays_in_the_assignment(assignment, birch):
    client = client_of(birch.owner)

    def replay():
        return client.get(fast_forward(newest()).get_absolute_url())

    editor = follow(client, get(birch, assignment), "Coach Birch")
    assert shown(editor, ["Tenantsecret", "Landlordsecret"]) == ["Tenantsecret"]
    editor = press(client, editor, "Save", playbook="Be patient.")
    press(client, editor, "Save and play")
    press(client, replay(), "Play again")
    press(client, follow(client, replay(), "Coach your agent"), "Save and play again")
    back = follow(client, replay(), "Back to the assignment")

    assert back.wsgi_request.path == assignment.get_absolute_url()
    seats = birch.seats.filter(match__in_assignment__step="coach", match__is_confidential=True)
    assert [(seat.number, seat.match.setup) for seat in seats] == [(1, SETUP)] * 3


def test_a_tournament_replay_leads_back_to_the_assignment(assignment, birch):
    play_tournament(assignment, fast_forward)
    client = client_of(birch.owner)
    assert "Your agent’s mean share" in text_of(get(birch, assignment))

    press(client, follow(client, get(birch, assignment), "Against Ash"), "Play again")

    assert newest().in_assignment.work.coach == birch.owner


def test_one_who_has_left_cannot_play_the_case_again(assignment, birch):
    client = client_of(birch.owner)
    replay = client.get(practise(assignment, birch).get_absolute_url())
    remove(birch.owner.memberships.get())

    assert "ordinary practice" in text_of(press(client, replay, "Play again"))
    assert newest().setup != SETUP


def test_a_match_that_was_already_running_is_not_counted(assignment, ash):
    client = client_of(ash.owner)
    client.post(f"/agents/{ash.slug}/play/deal/")
    editor = follow(client, get(ash, assignment), "Coach Ash")

    assert "one match at a time" in text_of(press(client, editor, "Save and play"))
    assert not work_by(assignment, ash).matches.exists()


def test_a_game_is_assigned_with_no_roles_and_no_secrecy(club, ash, birch):
    assignment = assign(club, game_key="mole")
    match = negotiate(assignment, ash)
    assert (match.game_key, match.club, match.is_confidential) == ("mole", club, False)
    assert "Play it yourself" in text_of(get(ash, assignment))


def test_a_blind_student_sees_nothing_of_the_case_until_it_is_due(club, ash, birch):
    assignment, client = assign(club, SETUP, is_blind=True), client_of(ash.owner)
    played = [practise(assignment, ash), practise(assignment, ash), negotiate(assignment, ash)]
    hand_in(assignment, ash)
    addresses = [
        *(assignment.get_absolute_url() + part for part in ("", "hand-in/", "reflection/")),
        *(match.get_absolute_url() for match in played),
        f"/agents/{ash.slug}/coach/case/?assignment={assignment.pk}",
        *(club.get_absolute_url(), "/dashboard/", "/account/data.json"),
    ]
    markers = ["Titlemarker", "Storymarker", "Rentmarker", *SECRETS[0], *SECRETS[1]]
    for address in addresses:
        response = client.get(address)
        assert (response.status_code, shown(response, markers)) == (200, []), address
    assert all(match.is_shipped_case for match in played)

    tournament = play_tournament(assignment, fast_forward)

    assert shown(get(ash, assignment), markers) == ["Titlemarker", "Storymarker"]
    in_it = ash.seats.filter(match__in_tournament__tournament=tournament)
    assert {seat.number for seat in in_it} == {0, 1}


def test_a_hand_in_pins_the_texts_that_the_page_showed(assignment, ash):
    client, preview = client_of(ash.owner), get(ash, assignment, "hand-in/")
    assert "The organiser will read exactly these texts" in text_of(preview)

    press(client, preview, "Hand it in")
    save_texts(ash, {"case": "LATERPLAYBOOK"})

    bodies = [version.body for version in work_by(assignment, ash).handed_in]
    assert bodies == [text.text for text in page(preview).select(".differences")]
    assert bodies[:2] == ["ASHPLAYBOOK", "ASHGENERAL"]
    press(client, follow(client, get(ash, assignment), "Hand in again"), "Hand it in")
    assert work_by(assignment, ash).handed_in[0].body == "LATERPLAYBOOK"


def test_words_saved_after_the_page_was_read_are_not_handed_in(assignment, ash):
    preview = get(ash, assignment, "hand-in/")
    save_texts(ash, {"general": "LATERGENERAL"})

    again = press(client_of(ash.owner), preview, "Hand it in")

    assert "LATERGENERAL" in text_of(again)
    assert not work_by(assignment, ash).handed_in


def test_nothing_is_handed_in_after_the_due_date(assignment, ash):
    preview = get(ash, assignment, "hand-in/")
    fall_due(assignment)

    assert "due date has passed" in text_of(press(client_of(ash.owner), preview, "Hand it in"))
    assert not work_by(assignment, ash).handed_in


def test_a_classmate_reads_no_hand_in_or_reflection(assignment, ash, birch):
    hand_in(assignment, ash)
    post(ash, assignment, "reflection/", reflection="ASHREFLECTION")
    for part in ("", f"hand-in/?agent={ash.slug}", "reflection/"):
        assert not shown(get(birch, assignment, part), ["ASHPLAYBOOK", "ASHREFLECTION"])


def test_a_reflection_can_follow_the_tournament_and_keeps_its_first_and_last_times(assignment, ash):
    post(ash, assignment, "reflection/", reflection="Before.")
    fall_due(assignment)
    post(ash, assignment, "reflection/", reflection="<b>After.</b>")

    work = work_by(assignment, ash)
    assert work.first_reflected_at < assignment.due_at < work.reflected_at
    form = form_data(get(ash, assignment, "reflection/"), "reflection")
    assert form["reflection"] == "<b>After.</b>"


@pytest.mark.parametrize("words", ["", "Too long. " * 1100 + "End"], ids=["empty", "long"])
def test_a_refused_reflection_loses_neither_the_saved_words_nor_the_typed(assignment, ash, words):
    post(ash, assignment, "reflection/", reflection="Saved.")

    refused = post(ash, assignment, "reflection/", reflection=words)

    assert form_data(refused, "reflection")["reflection"] == words
    assert work_by(assignment, ash).reflection == "Saved."


def test_a_student_is_told_how_the_agents_are_ranked(club, ash):
    assignment = assign(club, SETUP, ranking="joint_gain")
    assert "ranked by joint gain" in text_of(get(ash, assignment))
