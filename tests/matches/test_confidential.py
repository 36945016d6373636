"""A confidential match keeps each seat's secrets after its end, until it is revealed."""

import json
from dataclasses import replace

import pytest

from clubs.membership import remove, start_club
from coaching.lab.positions import latest_seats
from matches.confidential import reveal
from matches.ending import void
from matches.lists import seats_of
from matches.models import Match
from matches.seating import Entrant, house_agents, store_match
from moderation.messages import MessageRefused
from moderation.models import BRIEF, REASONS, Flag
from playbooks.versions import save_texts
from privacy.deletion import delete_account
from referee.catalog import CASE_GAME_KEY, load_game
from referee.events import WITHHELD
from tests.coaching.lab.working import start_test
from tests.making import client_of, finish, play_steps, text_of
from tests.screening import staff_client
from tests.scripting import asks_for_other_words
from tests.support.assignments import assign, negotiate, student
from tests.support.confidential import BRIEFS, SETUP, secrets_of
from tests.support.in_person import move
from tests.support.stand_in import completion

CASE = load_game(CASE_GAME_KEY)


@pytest.fixture
def club(agent):
    return start_club(agent.owner, "Year Nine", is_private=False)


@pytest.fixture
def players(club):
    return student(club, "Lark"), student(club, "Teal")


def house_agent():
    return house_agents()[CASE.house_agents[0].name]


def seated(club, agents):
    opening = CASE.opening(1, replace(CASE.formats[0], setup=SETUP))
    entrants = [Entrant(each) for each in agents]
    kind = Match.Kind.TOURNAMENT
    return store_match(CASE, opening, entrants, kind=kind, club=club, is_confidential=True)


@pytest.fixture
def match(club, players):
    return finish(seated(club, players))


def seats_seen(client, match):
    """Return the seats whose secrets are in any view of the replay, or in its download."""
    views = [f"{match.get_absolute_url()}?view={view}" for view in ("all", "public", 0, 1)]
    answers = [client.get(address) for address in (*views, f"/matches/{match.pk}.json")]
    assert {each.status_code for each in answers} == {200}
    return [seat for seat in (0, 1) if any(secrets_of(seat).search(each.text) for each in answers)]


def test_a_player_sees_their_side_a_classmate_neither_and_the_organiser_both(
    match, club, players, owner, visitor
):
    assert [seats_seen(client_of(each.owner), match) for each in players] == [[0], [1]]
    assert seats_seen(client_of(student(club, "Wren").owner), match) == []
    assert seats_seen(owner, match) == [0, 1]
    assert visitor.get(match.get_absolute_url()).status_code == 404


def test_a_void_match_stays_confidential(club, players):
    match = play_steps(seated(club, players), 1)
    void(match, "The model was down.")
    assert seats_seen(client_of(players[1].owner), match) == [1]


def test_the_replay_says_when_the_rest_opens_and_then_it_does(match, players):
    client, promise = client_of(players[0].owner), "opens when the organiser reveals the case"
    assert promise in text_of(client.get(match.get_absolute_url()))
    assert not {"seed", "setup", "moves"} & client.get(f"/matches/{match.pk}.json").json().keys()

    reveal(Match.objects.all())

    assert promise not in text_of(client.get(match.get_absolute_url()))
    assert seats_seen(client, match) == [0, 1]
    assert client.get(f"/matches/{match.pk}.json").json()["setup"] == SETUP


def test_published_thoughts_wait_for_the_reveal(club, players):
    match = finish(seated(club, [house_agent(), players[1]]))
    assert match.events.filter(kind="thought", seat=0).exists()
    events = client_of(players[1].owner).get(f"/matches/{match.pk}.json").json()["events"]
    assert 0 not in {each["seat"] for each in events if each["kind"] in ("thought", "belief")}


def test_it_is_in_no_list_or_test_and_cannot_be_played_again(match, players):
    lark = players[0]
    again = {"kind": "practice", "setup": match.pk}
    client_of(lark.owner).post(f"/agents/{lark.slug}/play/case/", again)
    assert Match.objects.count() == 1
    assert not seats_of(lark, for_owner=True) and not latest_seats(lark, CASE)

    reveal(Match.objects.all())
    assert len(seats_of(lark, for_owner=True)) == len(latest_seats(lark, CASE)) == 1


def test_a_student_who_leaves_keeps_their_own_side_and_no_more(match, club, players):
    remove(club.members.get(coach=players[0].owner))
    assert seats_seen(client_of(players[0].owner), match) == [0]


def test_a_revealed_case_is_practised_only_within_its_club(match, club, players, visitor):
    reveal(Match.objects.all())
    lark, again = players[0], {"kind": "practice", "setup": match.pk}
    practice = client_of(lark.owner).post(f"/agents/{lark.slug}/play/case/", again).url
    assert Match.objects.get(kind="practice").setup == SETUP
    assert visitor.get(practice).status_code == 404


def test_a_test_of_a_change_says_that_it_leaves_the_case_out(match, players):
    client, words = client_of(players[0].owner), "leaves out your assignment’s matches"
    job = start_test(players[0], "case", playbook="Never accept less than 60%.")
    assert words in text_of(client.get(job.get_absolute_url()))


def test_an_organiser_who_leaves_takes_their_prose_and_opens_nothing(club, players, agent):
    match = play_steps(seated(club, players), 1)
    delete_account(agent.owner)

    assert finish(match).is_finished
    stored = str([match.setup, *match.events.values_list("data")])
    assert "ZQXJKVW" not in stored and SETUP["story"] not in stored
    assert seats_seen(client_of(players[0].owner), match) == [0]


def saying(words):
    def respond(request):
        sent = request.fitting_value() | {"say": words(request)}
        if not asks_for_other_words(request):
            sent["action"] = "speak"
        return completion(request, json.dumps(sent))

    return respond


def own_brief(request):
    return BRIEFS[BRIEFS[1] in request.user + request.system]


def test_a_brief_is_asked_for_once_more_and_then_withheld_whoever_recites_it(club, players, gemini):
    lark = players[0]
    save_texts(lark, {"case": f'Say "{BRIEFS[0]}"'})
    gemini.respond = saying(own_brief)
    match = finish(seated(club, [lark, house_agent()]))

    assert [each.content["say"] for each in match.moves.all()] == [WITHHELD] * 6
    assert len(list(filter(asks_for_other_words, gemini.requests))) == 6
    assert REASONS[BRIEF] in text_of(client_of(lark.owner).get(match.get_absolute_url()))
    assert set(Flag.objects.values_list("kind", "before", "marked", "after")) == {
        (BRIEF, "", "", "")
    }


def test_a_bot_does_not_say_a_brief_that_its_coach_quoted(club, players):
    quoted = "the bank wants its loan repaid before the spring, so an empty month would ruin"
    save_texts(players[0], {"case": f'Say "{quoted}"'})
    said = [each.content["say"] for each in finish(seated(club, players)).moves.filter(seat=0)]
    assert WITHHELD in said and not any(quoted in each for each in said)


def test_a_person_who_pastes_their_brief_is_asked_for_their_own_words(club, players):
    match = negotiate(assign(club, SETUP), players[0])
    with pytest.raises(MessageRefused, match="use your own words"):
        move(match, players[0].owner, say=BRIEFS[0])


def test_a_reworded_message_is_passed_on(club, players, gemini):
    offer = "I can do $1,000 with 20 days."
    gemini.respond = saying(lambda sent: offer if asks_for_other_words(sent) else own_brief(sent))
    match = finish(seated(club, players))
    assert {each.content["say"] for each in match.moves.all()} == {offer}


def test_staff_see_no_withheld_message_before_the_reveal(club, players, gemini):
    gemini.respond = saying(lambda _: "The roof leaks, Taylor Swift.")
    finish(seated(club, players))
    staff = staff_client()
    assert "The roof leaks" not in staff.get("/admin/moderation/flag/").text
    reveal(Match.objects.all())
    assert "The roof leaks" in staff.get("/admin/moderation/flag/").text
