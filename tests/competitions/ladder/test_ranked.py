"""Play ranked, and challenges."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.allowance import matches_left
from accounts.models import Coach, Plan
from competitions.ladder.models import Rating
from matches.models import Match
from matches.start import running_match
from matches.storage import stored_events
from referee.events import EVERYONE
from tests.competitions.ladder.making import (
    agents_in,
    enter,
    move_to_plan,
    ranked,
    rate_at,
    settled,
    start_ranked,
    willing,
)
from tests.making import make_agent, page, play_steps, start, text_of


def click(client, address="/agents/quill/play/deal/", **data):
    response = client.post(address, {"kind": "ranked", **data})
    return Match.objects.get(pk=response.url.split("/")[-2])


def test_only_agents_that_opted_in_are_seated_and_the_house_fills_up(agent, owner, rival):
    wren, finch = willing("Wren"), willing("Finch", autoplay=True)
    Coach.objects.filter(pk=willing("Suspended").owner_id).update(is_active=False)
    match = click(owner, "/agents/quill/play/mole/")
    assert match.kind == Match.Kind.RANKED
    assert agents_in(match) == {agent, wren, finch}
    assert match.seats.count() == 6


def test_plain_play_is_unranked_and_against_the_house(agent, owner):
    willing("Wren")
    match = click(owner, kind="")
    assert (match.kind, agents_in(match)) == (Match.Kind.PLAY, {agent})


def test_two_agents_of_one_coach_never_share_a_match(agent):
    willing("Sibling", "ann@example.com")
    twins = {willing("Wren", "cy@example.com"), willing("Finch", "cy@example.com")}
    Coach.objects.update(plan=Plan.objects.get(name="Club"))
    (other,) = agents_in(start_ranked(agent, "mole")) - {agent}
    assert other in twins


def test_the_nearest_rating_that_was_not_just_met_is_met_first(agent):
    rate_at(agent, 10)
    far, near, middling = willing("Far"), willing("Near"), willing("Middling")
    rate_at(far, -10), rate_at(near, 11), rate_at(middling, 20)
    met = [agents_in(ranked(agent)) - {agent} for _ in range(5)]
    assert met == [{near}, {middling}, {far}, set(), {near}]


def test_the_other_owner_is_neither_charged_nor_held_up(agent, rival):
    enter(rival, takes_all_comers=True)
    match = start_ranked(agent)
    assert rival in agents_in(match)
    assert (matches_left(agent.owner).left, matches_left(rival.owner).left) == (9, 10)
    assert running_match(rival) is None
    assert start(rival) != match


def test_an_agent_that_is_in_a_match_of_its_own_can_still_be_met(agent, rival):
    own = start(enter(rival, takes_all_comers=True))
    assert rival in agents_in(ranked(agent))
    assert running_match(rival) == own


def test_a_second_click_joins_the_same_match(agent, owner):
    assert click(owner) == click(owner)
    assert matches_left(agent.owner).left == 9


def test_play_ranked_with_no_allowance_left_says_so(agent, owner):
    Plan.objects.update(matches_a_day=0)
    assert "resets at midnight" in text_of(
        owner.post("/agents/quill/play/deal/", {"kind": "ranked"}, follow=True)
    )
    assert not Match.objects.exists()


def test_each_owner_sees_only_their_own_agents_secrets(agent, rival, owner, other_coach, stranger):
    enter(rival, takes_all_comers=True)
    match = play_steps(start_ranked(agent), 1)

    secrets = [event for event in stored_events(match) if event.audience != EVERYONE]

    def secrets_seen_by(client):
        seen = client.get(f"/matches/{match.pk}.json").json()["events"]
        return {seat for event in secrets if event.as_json() in seen for seat in event.audience}

    assert [secrets_seen_by(each) for each in (owner, other_coach, stranger)] == [{0}, {1}, set()]


@pytest.mark.parametrize("path", ["play/deal/", "ranked/", "autoplay/", "challenge/deal/"])
def test_nobody_else_can_enter_an_agent_for_anything(agent, visitor, path):
    response = visitor.post(f"/agents/quill/{path}", {"autoplay": "on", "games": "deal"})
    assert response.status_code == 404 or response.url.startswith("/sign-in/")
    assert not Match.objects.exists()
    assert not hasattr(agent, "entry")


@pytest.fixture
def link(owner):
    return page(owner.get("/agents/quill/challenge/deal/")).select_one("#link").text


def test_a_challenge_is_unranked_and_costs_only_the_friend_who_accepts(
    agent, rival, other_coach, link
):
    assert "Quill challenges you to Deal" in text_of(other_coach.get(link))
    assert not Match.objects.exists()
    match = click(other_coach, link, agent="rook")
    assert agents_in(match) == {agent, rival}
    assert (matches_left(agent.owner).left, matches_left(rival.owner).left) == (10, 9)
    assert running_match(agent) is None
    assert settled(match).is_finished
    assert not Rating.objects.exists()


def test_a_coach_cannot_accept_their_own_challenge(agent, owner, link):
    make_agent("Sibling", "ann@example.com")
    move_to_plan(agent, "Club")
    assert "your own challenge" in text_of(owner.post(link, {"agent": "sibling"}))
    assert not Match.objects.exists()


@pytest.mark.parametrize("slug", ["quill", "", "\0"])
def test_a_challenge_is_accepted_only_with_ones_own_agent(other_coach, link, slug):
    assert other_coach.post(link, {"agent": slug}).status_code == 404


def test_a_stranger_signs_in_and_comes_back_to_the_challenge(stranger, link):
    shown = page(stranger.get(link))
    assert "challenges you to Deal" in shown.h1.text
    for url in (shown.find("a", string="Sign in to accept")["href"], stranger.post(link).url):
        assert url.startswith("/sign-in/?next=/challenge/deal/")


def test_a_challenge_that_is_old_cut_short_or_for_another_game_is_over(other_coach, link):
    responses = [other_coach.post(bad) for bad in (link[:-3] + "/", link.replace("deal", "mole"))]
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        responses.append(other_coach.post(link, {"agent": "rook"}))
    assert [response.status_code for response in responses] == [410] * 3
    assert "Ask your friend for a new one" in text_of(responses[0])
