"""Ratings as they are stored, rebuilt and shown."""

from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import Coach
from agents.models import Agent
from competitions.ladder import tasks
from competitions.ladder.models import MATCHES_TO_SETTLE, RatedMatch, Rating, RatingChange, Season
from matches.ending import void
from playbooks.versions import save_texts
from privacy.deletion import delete_account
from referee.catalog import games_with_winners
from tests.competitions.ladder.making import (
    enter,
    ranked,
    rate_at,
    settled,
    start_as,
    start_ranked,
    willing,
)
from tests.making import fast_forward, finish, page, start, text_of


def stored():
    ratings = Rating.objects.values_list("season", "key", "agent", "mu", "sigma", "record")
    changes = RatingChange.objects.values_list("rated", "agent", "after", "is_new_version")
    return list(ratings.order_by("season", "key")), sorted(changes)


def rerated():
    Rating.objects.update(mu=9)
    call_command("rerate", stdout=StringIO())
    return stored()


def listed(client, address="/ladder/deal/"):
    return [name.text for name in page(client.get(address)).select(".standing a b")]


def test_a_match_is_rated_once_whatever_is_delivered_twice(agent):
    match = finish(start_ranked(agent))
    tasks.settle_match(match.pk)
    once = stored(), list(agent.owner.ledger.all())
    tasks.settle_match(finish(match).pk)
    tasks.sweep_settlements()
    assert (stored(), list(agent.owner.ledger.all())) == once
    assert RatedMatch.objects.count() == 1


def test_a_match_whose_message_was_lost_or_came_early_is_rated_by_the_sweep(agent):
    match = start_ranked(agent)
    tasks.settle_match(match.pk)
    fast_forward(match)
    assert not RatedMatch.objects.exists()
    tasks.sweep_settlements()
    assert RatedMatch.objects.get().match == match


def test_plain_play_and_void_matches_are_not_rated(agent):
    settled(start(agent))
    void(match := start_ranked(agent), "The model is down.")
    settled(match)
    assert not Rating.objects.exists()


def test_an_agent_that_never_moved_is_not_rated(agent):
    played = (settled(start_as("ranked", agent, "mole", seed)) for seed in range(50))
    unmoved = next(match for match in played if not match.seats.get(agent=agent).moved)
    assert unmoved.rated.changes.count() == 5
    assert not unmoved.rated.changes.filter(agent=agent).exists()


@pytest.mark.parametrize("game", [game.key for game in games_with_winners()])
def test_every_game_lists_those_who_moved_from_their_first_ranked_match(agent, stranger, game):
    match = settled(start_as("ranked", agent, game))
    assert set(listed(stranger, f"/ladder/{game}/")) == {
        seat.name for seat in match.seats.filter(moved=True)
    }
    assert stored() == rerated()


def test_rerate_keeps_the_stored_order_and_outlives_a_deleted_account(agent, rival, stranger):
    enter(rival, takes_all_comers=True)
    ended_first, ended_second = fast_forward(start_ranked(agent)), fast_forward(start_ranked(agent))
    settled(ended_second), settled(ended_first)
    save_texts(agent, {"deal": "Never concede."})
    ranked(agent), ranked(rival)
    assert stored() == rerated()

    others = list(Rating.objects.exclude(agent=rival).values_list("key", "mu", "sigma"))
    delete_account(rival.owner)
    assert stored() == rerated()
    assert set(others) < set(Rating.objects.values_list("key", "mu", "sigma"))
    assert "Quill" in listed(stranger)
    assert "Rook" not in listed(stranger)


def test_a_change_of_model_starts_a_season_and_keeps_the_old_standings(
    agent, rival, stranger, request
):
    settled(start_as("ranked", agent))
    old = Season.objects.get()
    request.getfixturevalue("gemini")
    assert listed(stranger) == []
    assert page(stranger.get("/ladder/deal/")).find("a", href=old.get_absolute_url())

    settled(start_as("ranked", rival))
    assert {"Quill", "Rook"} & set(listed(stranger)) == {"Rook"}
    assert {"Quill", "Rook"} & set(listed(stranger, old.get_absolute_url())) == {"Quill"}
    assert "This season is over" in text_of(stranger.get(old.get_absolute_url()))


def test_a_rating_is_provisional_for_its_first_matches_and_shows_wins_beside_it(agent, stranger):
    def own_line():
        lines = page(stranger.get("/ladder/deal/")).select(".standing")
        return next(line.text for line in lines if "Quill" in line.text)

    for _ in range(MATCHES_TO_SETTLE - 1):
        settled(start_as("ranked", agent))
    assert "Provisional" in own_line()
    settled(start_as("ranked", agent))
    assert "Provisional" not in own_line()
    assert f"{agent.seats.filter(outcome='win').count()} won" in own_line()


def test_standings_go_by_rating_and_a_new_version_does_not_change_them(agent, rival, owner):
    rate_at(rival, 0.5), rate_at(agent, 1), rate_at(willing("Wren"), 2)
    save_texts(agent, {"deal": "Never concede."})
    assert listed(owner) == ["Wren", "Quill", "Rook"]
    assert "Quill is number 2 of 3" in text_of(owner.get("/ladder/deal/"))


def test_a_suspended_coachs_agent_leaves_the_standings(agent, rival, stranger):
    rate_at(agent, 1), rate_at(rival, 2)
    Coach.objects.filter(pk=rival.owner_id).update(is_active=False)
    assert listed(stranger) == ["Quill"]


def test_a_suspended_agent_with_no_coach_leaves_the_standings(agent, rival, stranger):
    rate_at(agent, 1), rate_at(rival, 2)
    Agent.objects.filter(pk=rival.pk).update(owner=None, kind="outside", is_suspended=True)
    assert listed(stranger) == ["Quill"]


def test_the_chart_has_a_point_for_each_match_and_marks_where_a_version_began(agent, visitor):
    settled(start_as("ranked", agent, seed=1)), settled(start_as("ranked", agent, seed=2))
    save_texts(agent, {"mole": "Trust nobody."})
    settled(start_as("ranked", agent, seed=3))
    save_texts(agent, {"deal": "Never concede."})
    settled(start_as("ranked", agent, seed=4))

    chart = page(visitor.get(agent.get_absolute_url())).select_one(".rating-chart")
    xs = [point.split(",")[0] for point in chart.polyline["points"].split()]
    assert len(xs) == 5
    assert [mark["d"].split()[0] for mark in chart.select(".new-version")] == [f"M{xs[3]}"]
    assert f"to {agent.ratings.get().value} over 4 ranked matches" in chart["aria-label"]


@pytest.mark.parametrize("query", ["season=x", f"season={10**30}", "page=-1", "division=%00"])
def test_a_bad_query_shows_the_current_standings(agent, stranger, query):
    rate_at(agent, 1)
    assert listed(stranger, f"/ladder/deal/?{query}") == ["Quill"]


def test_each_ladder_says_what_it_goes_by(stranger):
    assert "A win with no deal counts as a draw" in text_of(stranger.get("/ladder/deal/"))
    assert "luck of the role" in text_of(stranger.get("/ladder/mole/"))
