"""A larger plan, and dropping back from it."""

import pytest

from accounts.allowance import lab_calls_left, matches_left
from accounts.models import Plan
from competitions.ladder.models import Recap
from matches.models import Match
from tests.competitions.ladder.making import (
    agents_in,
    enter,
    move_to_plan,
    play_night,
    settled,
    start_as,
    start_ranked,
)
from tests.making import form_data, make_agent, page, start, text_of


@pytest.fixture
def second(agent):
    move_to_plan(agent, "Club")
    return make_agent("Wren", "ann@example.com")


def test_only_a_larger_plan_has_room_for_another_agent(agent, owner):
    assert owner.get("/welcome/").url == "/dashboard/"
    move_to_plan(agent, "Club")
    assert "Raise another agent" in text_of(owner.get("/dashboard/"))
    data = form_data(owner.get("/welcome/"), "name") | {"name": "Wren"}
    assert page(owner.post("/welcome/", data, follow=True)).h1.text == "Wren"
    assert agent.owner.agents.count() == 2


def test_a_larger_plan_gives_more_to_share_and_the_same_model(agent, second, rival):
    matches = [start(each) for each in (agent, second, rival)]
    assert len(set(matches)) == 3
    assert len({(match.model, match.division) for match in matches}) == 1
    assert matches_left(agent.owner).left == 48
    assert lab_calls_left(agent.owner).left > lab_calls_left(rival.owner).left


@pytest.mark.slow
def test_every_page_works_with_several_agents(agent, second, owner):
    Plan.objects.update(matches_a_night=2)
    for each in (agent, second):
        enter(each, autoplay=True, games=["deal"])
    play_night()
    shared = ["/ladder/deal/", Recap.objects.get().get_absolute_url(), "/account/data.json"]
    for address in shared:
        shown = owner.get(address).getvalue().decode()
        assert "Quill" in shown and "Wren" in shown, address

    dashboard = page(owner.get(second.dashboard_url)).main
    links = {each["href"] for each in dashboard.select('a[href^="/agents/"]')}
    actions = {each["action"] for each in dashboard.select("form[action]")}
    assert {address.split("/")[2] for address in links | actions} == {"wren"}
    replay = second.seats.first().match.get_absolute_url()
    for address in [replay, *(link for link in links if "deal" in link or link.count("/") < 5)]:
        shown = owner.get(address)
        assert "Wren" in text_of(shown), address
        assert "quill" not in page(shown).main.decode(), address


def test_dropping_to_a_smaller_plan_rests_the_newer_agent_and_deletes_nothing(
    agent, second, owner, rival
):
    settled(start_as("ranked", second))
    enter(second, autoplay=True)
    move_to_plan(agent, "Free")

    assert "Wren is resting" in text_of(owner.get(second.dashboard_url))
    assert "Autoplay is on" not in text_of(owner.get(second.dashboard_url))
    for kind in ("play", "ranked"):
        owner.post("/agents/wren/play/deal/", {"kind": kind})
    play_night()
    assert Match.objects.count() == 1
    assert agents_in(start_ranked(rival)) == {rival}
    assert start(agent).is_running
    for address in ("/ladder/deal/", "/agents/wren/", "/agents/wren/coach/deal/"):
        assert "Wren" in text_of(owner.get(address))

    move_to_plan(agent, "Club")
    owner.post("/agents/wren/play/deal/")
    assert second.seats.count() == 2


def test_the_limits_page_lists_the_plans_and_asks_for_no_payment(stranger):
    shown = stranger.get("/limits/")
    assert {"Free", "Club"} <= set(page(shown).main.get_text(" ").split())
    assert not page(shown).main.select("form, button")
