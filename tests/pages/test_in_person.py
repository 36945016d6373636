"""Take a seat, a table of friends, and what a seated person can reach."""

import re
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.coaches import find_or_add_coach
from accounts.models import Coach
from competitions.tournaments.models import PrivateTable
from matches.models import Match, StoredEvent, StoredMove
from matches.seating import Person
from moderation.models import Flag
from tests.leaving import delete_account
from tests.making import client_of, form_data, page, text_of
from tests.screening import SCREENING, act, report, staff_client
from tests.support.in_person import move, play_out, run, sit, snapshot

TYPED = "Zanzibar rules, my friend."


@pytest.fixture
def friend(db):
    """A coach with no agent."""
    return find_or_add_coach("cy@example.com")[0]


@pytest.fixture
def link(owner):
    return owner.post("/seat/deal/", {"name": "Ann", "against": "friend"}).url


def speak(match, coach):
    offer = next(m for m in snapshot(match, coach).ask.legal_moves() if m["action"] == "propose")
    return move(match, coach, TYPED, **offer)


def test_the_page_seats_a_coach_against_their_agent_and_the_dashboard_leads_back(agent, owner):
    sent = form_data(owner.get("/seat/mole/"), "name") | {"name": "Ann"}
    address = owner.post("/seat/mole/", sent).url

    assert [(s.name, s.agent) for s in Match.objects.get().seats.all()[:2]] == [
        ("Ann", None),
        ("Quill", agent),
    ]
    assert page(owner.get("/dashboard/")).find("a", string="Go to your seat")["href"] == address


@pytest.mark.parametrize("own_agent", [True, False])
def test_play_again_seats_the_same_company_and_the_result_is_counted(agent, owner, own_agent):
    match = play_out(sit(agent.owner, agent=agent if own_agent else None), agent.owner)
    replay = owner.get(match.get_absolute_url())

    owner.post("/seat/deal/", form_data(replay, "against"))

    person, other = Match.objects.running().get().seats.all()
    assert (person.name, other.agent == agent) == ("Ann", own_agent)
    assert bool(page(replay).select("#coach")) == own_agent
    counts = [int(each.text) for each in page(owner.get("/seat/deal/")).select(".figures b")]
    assert sum(counts) == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "something to call you"),
        ("Pip", "a house agent"),
        ("you", "a word of the games"),
        ("Taylor Swift", "real people"),
        ("quill", "the same name"),
    ],
)
def test_a_name_that_cannot_sit_is_refused_with_its_cause(agent, owner, name, cause):
    response = owner.post("/seat/deal/", {"name": name, "against": agent.pk})

    assert cause in text_of(response)
    assert not Match.objects.exists()


def test_another_coachs_agent_is_no_choice(owner, rival):
    owner.post("/seat/deal/", {"name": "Ann", "against": rival.pk})

    assert not Match.objects.exists()


def test_only_its_players_can_open_the_match_or_give_it_up(agent, owner, visitor):
    match = sit(agent.owner, agent=agent)
    here = match.get_absolute_url()
    visitor.post(f"{here}give-up/")
    assert run(match).is_running

    owner.post(f"{here}give-up/")

    assert "gave up" in text_of(owner.get(here))
    for address in (here, f"{here}card.png", f"{here}live/", f"/matches/{match.pk}.json"):
        assert visitor.get(address).status_code == 404
    for listing in ("/", "/matches/", agent.get_absolute_url()):
        assert here not in visitor.get(listing).text


def test_a_friend_with_no_account_signs_in_comes_back_and_plays(owner, link, stranger):
    sign_in = page(stranger.get(link)).find("a", string="Sign in to sit down")["href"]
    stranger.post(sign_in, form_data(stranger.get(sign_in), "email") | {"email": "cy@example.com"})
    back = stranger.get(re.search(r"http://[^/]+(/\S+)", mail.outbox[-1].body)[1], follow=True)
    assert back.request["PATH_INFO"] == link

    stranger.post(link, {"name": "Cy"})
    address = owner.post(f"{link}start/").url

    assert stranger.get("/dashboard/").url == address
    match = play_out(run(Match.objects.get()), *Coach.objects.all())
    assert match.title == "Deal: Ann v Cy"
    assert "scripted" not in page(owner.get(address)).main.text
    for shown in (link, address, f"/matches/{match.pk}.json"):
        assert "cy@example.com" not in owner.get(shown).text


def test_a_chair_needs_a_free_seat_and_a_name_of_its_own(link, friend, other_coach):
    assert "has that name" in text_of(other_coach.post(link, {"name": "ANN"}))
    client_of(friend).post(link, {"name": "Cy"})
    assert "Every seat at this table is taken" in text_of(other_coach.post(link, {"name": "Bo"}))

    client_of(friend).post(f"{link}get-up/")
    assert other_coach.post(link, {"name": "Bo"}).url == link


def test_only_the_host_starts_the_match_and_not_alone(owner, link, other_coach):
    assert "Nobody has sat down" in text_of(owner.post(f"{link}start/", follow=True))
    other_coach.post(link, {"name": "Bo"})

    assert other_coach.post(f"{link}start/").status_code == 404
    assert not Match.objects.exists()


@pytest.mark.parametrize("how", ["withdrawn", "expired", "suspended"])
def test_a_dead_link_seats_nobody_and_shows_nothing(agent, owner, link, other_coach, how):
    other_coach.post(link, {"name": "Bo"})
    address, watcher = owner.post(f"{link}start/").url, Client()
    watcher.get(link)
    assert watcher.get(address).status_code == 200

    if how == "withdrawn":
        owner.post(f"{link}get-up/")
    elif how == "expired":
        PrivateTable.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        Coach.objects.filter(pk=agent.owner_id).update(is_active=False)

    assert watcher.get(link).status_code == 410
    assert watcher.get(address).status_code == 404
    assert other_coach.get(address).status_code == 200


def test_deleting_an_account_voids_its_match_and_erases_its_name_and_words(agent, owner, friend):
    match = sit(friend, name="Cyrano", friends=[Person(agent.owner, "Ann")])
    if not snapshot(match, friend).is_due:
        match = move(match, agent.owner, **snapshot(match, agent.owner).ask.legal_moves()[1])
    speak(match, friend)
    leaver = client_of(friend)
    assert TYPED in leaver.get("/account/data.json").text

    delete_account(leaver)

    assert run(match).is_void
    assert not Coach.objects.filter(pk=friend.pk).exists()
    assert "Deal: Deleted player v Ann" in owner.get(match.get_absolute_url()).text
    stored = [*StoredMove.objects.values("content"), *StoredEvent.objects.values("data")]
    assert not re.search("Zanzibar|Cyrano", f"{stored}{owner.get(match.get_absolute_url()).text}")


def test_staff_can_hide_rename_and_suspend_a_reported_person(agent, owner, friend):
    match = sit(friend, name="Cyrano", friends=[Person(agent.owner, "Ann")])
    if not snapshot(match, friend).is_due:
        match = move(match, agent.owner, **snapshot(match, agent.owner).ask.legal_moves()[1])
    step, staff = match.step, staff_client()
    speak(match, friend)

    for subject in (f"message:0:{step}", "name:0:0"):
        report(owner, match, subject)
        act(staff, "uphold", Flag.objects.latest("pk"))

    assert not re.search("Zanzibar|Cyrano", owner.get(match.get_absolute_url()).text)
    reported = client_of(friend)
    assert "Staff hid your message." in text_of(reported.get(SCREENING))
    reported.post(f"{match.get_absolute_url()}give-up/")
    again = reported.post("/seat/deal/", {"name": "Cyrano", "against": "house"})
    assert run(match).seats.get(number=0).name != "Cyrano"
    assert "out of use" in text_of(again)
    act(staff, "suspend", Flag.objects.latest("pk"))
    assert not Coach.objects.get(pk=friend.pk).is_active
