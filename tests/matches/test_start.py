from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.allowance import matches_left
from accounts.models import Plan
from matches.ending import void
from matches.models import Match
from playbooks.versions import save_texts
from tests.making import client_of, finish, play, start, text_of


@pytest.mark.parametrize(("game", "seats"), [("deal", 2), ("mole", 6)])
def test_play_seats_the_agent_with_house_agents(agent, owner, game, seats):
    response = owner.post(f"/agents/quill/play/{game}/")

    match = Match.objects.get()
    assert response.url == f"/matches/{match.pk}/"
    assert [seat.agent.is_house for seat in match.seats.all()] == [False] + [True] * (seats - 1)
    assert int(match.seed).bit_length() > 64
    assert matches_left(agent.owner).left == 9


def test_play_goes_to_the_match_that_is_running(agent, owner):
    match = start(agent, "mole")
    assert owner.post("/agents/quill/play/deal/").url == match.get_absolute_url()
    assert matches_left(agent.owner).left == 9


@pytest.mark.django_db(transaction=True)
def test_clicks_at_once_make_one_match_even_with_one_match_left(agent):
    Plan.objects.update(matches_a_day=1)

    def click(client):
        try:
            return client.post("/agents/quill/play/deal/").url
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        urls = set(pool.map(click, [client_of(agent.owner) for _ in range(8)]))

    assert urls == {Match.objects.get().get_absolute_url()}


def test_a_spent_allowance_is_explained(agent, owner):
    Plan.objects.update(matches_a_day=1)
    play(agent)
    assert "resets at midnight" in text_of(owner.post("/agents/quill/play/deal/", follow=True))
    assert Match.objects.count() == 1


def test_a_match_keeps_the_versions_that_it_began_with(agent, gemini):
    match = start(agent)
    save_texts(agent, {"deal": "Written too late."})

    finish(match)

    assert agent.seats.get().playbook.number == 1
    assert not any("too late" in request.user for request in gemini.requests)


def test_a_get_starts_nothing(owner):
    assert owner.get("/agents/quill/play/deal/").status_code == 405
    assert owner.post("/agents/quill/play/chess/").status_code == 404


def test_a_long_game_costs_what_the_plan_says_and_a_void_returns_it_all(agent, owner):
    Plan.objects.update(costs={"murder-long": 4})
    assert "4 matches · about" in text_of(owner.get("/dashboard/"))

    owner.post("/agents/quill/play/murder/", {"format": "murder-long"})

    match = Match.objects.get()
    assert (match.setup["rounds"], matches_left(agent.owner).left) == (5, 6)
    void(match, "The model went down.")
    assert matches_left(agent.owner).left == 10


def test_a_game_that_costs_more_than_is_left_is_refused_and_says_why(agent, owner):
    Plan.objects.update(matches_a_day=2)
    refused = owner.post("/agents/quill/play/trust/", follow=True)
    assert "counts as 3 matches, and your plan allows 2 a day" in text_of(refused)
    assert not Match.objects.exists()

    Plan.objects.update(matches_a_day=3)
    play(agent)
    refused = owner.post("/agents/quill/play/trust/", follow=True)
    assert "counts as 3 matches, and you have 2 left" in text_of(refused)
