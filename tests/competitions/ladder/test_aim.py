"""Everything that follows a ranked match goes by the game's aim, and says so."""

from importlib import import_module

import pytest
from django.apps import apps

from competitions.ladder.models import Rating, Season
from competitions.ladder.points import RANKED_POINTS
from competitions.ladder.settling import settle
from matches.models import Match
from matches.records import record_of
from tests.competitions.ladder.making import rate_at, settled, start_as
from tests.making import finish, page, text_of

OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


def ended(agent, outcome, agreed):
    match = finish(start_as("ranked", agent))
    match.seats.update(outcome=OPPOSITE[outcome], moved=True)
    match.seats.filter(agent=agent).update(outcome=outcome)
    Match.objects.update(agreed=agreed)
    settle(match.pk)
    return match


def news(client, match):
    return [line.text for line in page(client.get(match.get_absolute_url())).select("#rating p")]


@pytest.mark.parametrize(
    ("mu", "outcome", "agreed", "movement", "why"),
    [
        (1, "win", True, "rose by {by}, to {to}", "it won"),
        (-1, "loss", True, "fell by {by}, to {to}", "it lost"),
        (1, "draw", True, "fell by {by}, to {to}", "it drew, which is less than was expected"),
        (-1, "win", False, "rose by {by}, to {to}", "a win with no deal counts as a draw, which"),
        (1, "win", False, "stayed at 1200", "a win with no deal counts as a draw, but a win never"),
    ],
)
def test_the_match_page_gives_the_change_and_why(agent, owner, mu, outcome, agreed, movement, why):
    rate_at(agent, mu)
    (told,) = news(owner, ended(agent, outcome, agreed))

    now = agent.ratings.get().value
    movement = movement.format(by=abs(now - 1000 - 200 * mu), to=now)
    assert told.startswith(f"Quill’s rating {movement}: {why}")


def test_a_stranger_reads_of_every_rating_once_the_match_is_rated(agent, stranger):
    match = finish(start_as("ranked", agent))
    assert "being worked out" in news(stranger, match)[0]
    settle(match.pk)
    assert [line.split("’")[0] for line in news(stranger, match)] == [
        seat.name for seat in match.seats.all()
    ]
    assert news(stranger, settled(start_as("play", agent))) == []


def test_a_win_with_no_deal_stays_a_win_in_the_record_and_earns_what_a_draw_does(agent, stranger):
    match = ended(agent, "win", agreed=False)

    ledger = dict(agent.owner.ledger.values_list("key", "amount"))
    assert ledger[f"match:{match.pk}"] == RANKED_POINTS["draw"]
    assert "badge:win-deal" not in ledger
    assert record_of(agent).overall()[0].tally.win_rate == agent.ratings.get().tally.win_rate == 0.5
    assert "1 won (1 with no deal)" in text_of(stranger.get("/ladder/deal/"))
    shown = text_of(stranger.get(agent.get_absolute_url()))
    assert "A draw, or a win with no deal, counts as half" in shown


def test_a_closed_season_takes_no_more_matches_and_can_still_be_read(agent, owner):
    old_match, old = settled(start_as("ranked", agent)), Season.objects.get()
    migration = import_module("competitions.ladder.migrations.0005_seasons_by_the_aim")
    migration.close_seasons_that_went_by_points(apps, None)
    before = list(Rating.objects.values_list())

    assert settled(start_as("ranked", agent)).rated.season != old

    assert list(old.ratings.order_by("pk").values_list()) == sorted(before)
    assert page(owner.get("/ladder/deal/")).find("a", href=old.get_absolute_url())
    assert "This season went by points" in text_of(owner.get(old.get_absolute_url()))
    assert news(owner, old_match)[0].endswith("that season went by points.")
