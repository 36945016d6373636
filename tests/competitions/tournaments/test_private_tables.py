from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.allowance import matches_left
from accounts.models import Plan
from agents.roster import add_agent
from competitions.tournaments.models import Removal
from competitions.tournaments.tasks import tidy
from matches.models import Match
from tests.api.playing import Caller, ok
from tests.competitions.tournaments.making import NAMES, entrant
from tests.making import client_of, fast_forward, start, text_of


@pytest.fixture
def link(owner):
    return owner.post("/agents/quill/table/mole/").url


def sit(link, agent):
    return client_of(agent.owner).post(f"{link}seat/", {"agent": agent.slug}, follow=True)


def test_the_host_pays_for_one_match_that_seats_the_friends_with_the_house(link, agent, owner):
    friends = [entrant(name) for name in NAMES[:2]]
    start(friends[0])
    for friend in (*friends, friends[1]):
        sit(link, friend)
    assert owner.post(f"{link}play/").url == owner.post(f"{link}play/").url
    match = Match.objects.get(kind="table")
    kinds = list(match.seats.values_list("name", "agent__kind"))
    assert [name for name, kind in kinds if kind != "house"] == ["Quill", "Ash", "Birch"]
    assert len(kinds) == 6
    assert [matches_left(each.owner).left for each in (agent, friends[1])] == [9, 10]
    assert "Watch the match" in text_of(client_of(friends[1].owner).get(link))
    fast_forward(match)
    assert "Play again" in text_of(owner.get(link))


def test_a_full_table_takes_nobody_else_until_a_seat_is_freed(link, owner):
    *friends, late = (entrant(name) for name in NAMES[:6])
    for friend in friends:
        sit(link, friend)
    assert "Every seat at this table is taken" in text_of(sit(link, late))
    client_of(late.owner).post(f"{link}leave/", {"agent": "ash"})
    assert "Ash" in text_of(owner.get(link))
    owner.post(f"{link}leave/", {"agent": "ash"})
    assert "Ash" not in text_of(sit(link, late)) and late.tables_joined.exists()


def test_only_the_host_starts_it_and_the_match_shows_the_link_to_its_players_alone(
    link, owner, visitor
):
    visitor.post(f"{link}play/")
    assert not Match.objects.exists()
    match = owner.post(f"{link}play/").url
    assert link in owner.get(match).text
    assert link not in visitor.get(match).text


def test_a_host_who_is_in_another_match_is_told_so(link, agent, owner):
    start(agent)
    assert "is in another match" in text_of(owner.post(f"{link}play/", follow=True))


def test_an_old_link_says_that_the_table_has_closed(link, stranger):
    assert "Sign in to take a seat" in text_of(stranger.get(link))
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert "That table has closed" in text_of(stranger.get(link))


@pytest.fixture
def played(link, owner):
    """A finished match of the host and Ash."""
    sit(link, entrant("Ash"))
    owner.post(f"{link}play/")
    return fast_forward(Match.objects.get())


def statuses(client, match):
    ends = (".json", "/", "/revision/", "/report/", "/live/")
    return {client.get(f"/matches/{match.pk}{end}", follow=True).status_code for end in ends}


def test_a_match_is_for_its_players_and_holders_of_the_link(link, played, owner, visitor):
    guest = client_of(played.seats.get(name="Ash").agent.owner)
    assert statuses(owner, played) == statuses(guest, played) == {200}
    visitor.get(owner.post("/agents/quill/table/deal/").url)
    assert statuses(visitor, played) == {404}
    visitor.get(link)
    assert statuses(visitor, played) == {200}
    assert visitor.get(f"{played.get_absolute_url()}card.png").status_code == 404


def test_once_the_link_has_expired_a_match_is_for_its_players(link, played, owner, visitor):
    visitor.get(link)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert statuses(visitor, played) == {404}
        tidy()
        assert (statuses(owner, played), statuses(visitor, played)) == ({200}, {404})


def test_a_match_is_listed_only_for_its_players(played, owner, visitor):
    house = played.seats.filter(agent__kind="house").first().agent
    for listing in ("/", "/matches/", "/agents/quill/", house.get_absolute_url()):
        assert played.get_absolute_url() not in visitor.get(listing).text
    assert "No results yet" in text_of(visitor.get("/agents/quill/"))
    assert played.get_absolute_url() in owner.get("/agents/quill/").text


def test_the_api_gives_a_match_only_to_its_players(played, agent, rival):
    address, own = f"/api/v1/matches/{played.pk}", Caller.of(agent)
    assert Caller.of(rival).get(address).status_code == 404
    assert own.get(address).status_code == 200
    assert [each["id"] for each in ok(own.get("/api/v1/matches"))] == [played.pk]


def test_a_removed_guest_stays_out_until_the_host_allows_them_back(link, owner, rival, other_coach):
    Plan.objects.update(agents=2)
    other_coach.get(link)
    sit(link, rival)
    owner.post(f"{link}leave/", {"agent": "rook"})
    removal = {"removal": Removal.objects.get().pk}
    assert other_coach.post(f"{link}allow/", removal).status_code == 404
    for each in (rival, add_agent("Second", owner=rival.owner)):
        assert "The host has removed you" in text_of(sit(link, each))
        assert not each.tables_joined.exists()
    match = owner.post(f"{link}play/").url
    assert other_coach.get(match).status_code == 404
    owner.post(f"{link}allow/", removal)
    sit(link, rival)
    assert rival.tables_joined.exists()


def test_a_guest_who_left_may_sit_down_again(link, rival, other_coach):
    sit(link, rival)
    other_coach.post(f"{link}leave/", {"agent": "rook"})
    assert not rival.tables_joined.exists()
    sit(link, rival)
    assert rival.tables_joined.exists()
