"""What a deletion does to running matches and allowances, and how a large one gets done."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.allowance import matches_left
from accounts.models import Coach
from agents.models import Agent
from agents.names import DELETED_NAME
from api.guests import claim
from api.models import Registration
from competitions.ladder.models import Rating
from competitions.ladder.settling import settle
from matches.match_request import MatchRequest
from matches.models import Match, Seat
from matches.seating import Entrant, store_match
from matches.start import start_match
from playbooks.models import Version
from referee.catalog import load_game
from tests.api.playing import Caller, guest, run_out_the_clock, seated
from tests.competitions.ladder.making import enter, start_ranked
from tests.leaving import delete_account, erase
from tests.making import client_of, finish, make_agent, start, text_of
from tests.screening import staff_client

DEAL = load_game("deal")


@pytest.fixture
def wren(db, settings):
    settings.API_REQUESTS_A_SECOND = 10_000
    wren = guest("Wren")
    Registration.objects.create(agent=wren.agent)
    return wren


def add_matches(count, *agents):
    for seed in range(count):
        entrants = [Entrant(agent) for agent in agents]
        store_match(DEAL, DEAL.opening(seed), entrants, status=Match.Status.VOID)


def test_deleting_in_mid_match_and_signing_up_again_refunds_nothing(agent, owner):
    match = start(agent)
    delete_account(owner)
    assert matches_left(make_agent("Quill", "ann@example.com").owner).left == 9
    assert "the others were not charged" in text_of(Client().get(match.get_absolute_url()))


def test_the_coach_who_stays_is_refunded(agent, owner, rival):
    match = start_match(rival, MatchRequest(DEAL, "challenge"), [agent]).match
    delete_account(owner)
    assert finish(match).is_void
    assert matches_left(rival.owner).left == 10


def test_a_claimed_agent_that_deletes_itself_leaves_its_coach_charged(agent, wren):
    assert claim(agent.owner, wren.key)
    wren.start("deal")
    assert wren.delete("/api/v1/me").status_code == 204
    assert matches_left(agent.owner).left == 9


def test_a_ranked_match_is_played_out_and_rated_before_the_leaver_is_erased(
    agent, owner, rival, other_coach
):
    enter(rival, takes_all_comers=True)
    match = start_ranked(agent)

    farewell = text_of(delete_account(owner))
    assert not Match.objects.get(pk=match.pk).is_void
    assert "ranked match" in farewell

    erase()
    assert 'href="/agents/quill/"' not in other_coach.get(match.get_absolute_url()).text
    assert other_coach.get("/agents/quill/").status_code == 404
    assert finish(match).is_finished
    erase()
    assert Rating.objects.get(agent=rival).tally.played == 1
    assert len(match.rated.results) == 2
    assert not Agent.objects.filter(pk=agent.pk).exists()
    assert matches_left(make_agent("Quill", "ann@example.com").owner).left == 9


def test_an_outside_agent_cannot_void_a_ranked_match_by_deleting_itself(wren, stranger):
    leaver, stayer = seated("deal", wren, guest("Lark"))
    match = Match.objects.get()

    assert leaver.delete("/api/v1/me").status_code == 204

    assert leaver.get("/api/v1/me").status_code == 401
    while stayer.turn()["status"] == "running":
        run_out_the_clock(match.pk)
    settle(match.pk)
    assert stayer.turn()["status"] == "finished"
    assert "Wren" not in stranger.get("/ladder/deal/?division=open").text
    erase()
    assert {each["name"] for each in stayer.turn()["players"]} == {DELETED_NAME, "Lark"}


def test_an_account_with_200_matches_closes_at_once(agent, owner, rival):
    add_matches(200, agent, rival)
    phone, key = client_of(agent.owner), Caller.of(agent)

    with CaptureQueriesContext(connection) as queries:
        owner.post("/account/delete/", {"sure": "on"})

    assert len(queries) < 30
    assert phone.get("/account/").status_code == 302
    assert key.get("/api/v1/me").status_code == 401
    assert phone.get("/agents/quill/").status_code == 404
    assert "ann@" not in str(Coach.objects.values())
    assert staff_client().get(f"/admin/accounts/coach/{agent.owner_id}/change/").status_code == 302
    assert make_agent("Quill Again", "ann@example.com").owner != agent.owner


def test_an_erasure_that_is_cut_off_goes_on_from_where_it_was(agent, owner, rival):
    add_matches(12, agent, rival)
    delete_account(owner)
    left = Seat.objects.filter(name="Quill")

    def lose_the_connection(execute, sql, params, many, context):
        if sql.startswith('UPDATE "matches_seat"') and left.count() == 5:
            raise ConnectionError
        return execute(sql, params, many, context)

    with connection.execute_wrapper(lose_the_connection):
        erase()
    assert left.count() == 6, "The step that was cut off is undone whole."

    erase()

    assert set(Seat.objects.values_list("name", flat=True)) == {DELETED_NAME, "Rook"}
    assert not Version.objects.filter(agent=agent.pk).exists()
    assert list(Coach.objects.all()) == [rival.owner]
