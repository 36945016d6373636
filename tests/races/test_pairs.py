"""Every pair of actions on one agent, double clicks included, on PostgreSQL and Redis.

By default each action meets itself and one other, which the commit picks.
RACES=pairs, as in `make check-release`, runs every pair once.
RACES=all holds each action at every one of its statements, which takes hours. Choose with -k.
"""

import logging
import os
from collections import Counter
from itertools import count, product

import pytest
from django.core.cache import cache
from django.db import connection

from accounts.models import Allowance, Coach
from agents.models import Agent
from api.models import Lobby
from calls.costs import likely_match
from calls.models import ModelCall
from coaching.models import ModelReview
from competitions.ladder.models import LadderEntry, Night
from matches.ending import void
from matches.models import Match, Seat
from referee.chance import Chance
from tests.leaving import erase
from tests.races.actions import ACTIONS, DEAL, ON_A_MODEL, Scene
from tests.races.racing import race
from tests.support.sampling import sample

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="`make test-postgres` runs it"),
    pytest.mark.django_db(transaction=True),
    pytest.mark.races,
]

NAMES = [name for name in ACTIONS if name not in ON_A_MODEL]
MOST_PLACES = 8


@pytest.fixture(autouse=True)
def _nothing_is_logged_as_an_error(caplog, settings):
    settings.API_REQUESTS_A_SECOND = 10_000
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def run(first, second, hold_at):
    scene, names = Scene(), sorted([first, second], key=list(ACTIONS).index)
    # In the table's order, in which a scene that leaves the agent in a match is set last.
    prepared = [(name, ACTIONS[name](scene)) for name in names]
    one, other = (act for _, act in sorted(prepared, key=lambda each: each[0] != first))
    try:
        places = race(one, other, hold_at)
        check(scene, has_left="delete" in names)
    except Exception as error:
        error.add_note(f"{first} was held at place {hold_at} for {second}")
        raise
    return places


def check(scene, *, has_left):
    """It also clears the site for the next race."""
    owed = Counter()
    for seat in Seat.objects.exclude(charge=None):
        owed[seat.charge_id] += seat.cost
    spent = Allowance.objects.filter(kind__in=["matches", "night"], spent__gt=0)
    assert dict(spent.values_list("pk", "spent")) == owed
    numbers = list(scene.agent.versions.filter(text="deal").values_list("number", flat=True))
    assert sorted(numbers) == list(range(1, len(numbers) + 1))

    for match in Match.objects.filter(status=Match.Status.RUNNING):
        void(match, "The race is over.")
    erase()
    assert Coach.objects.filter(pk=scene.agent.owner_id).exists() != has_left
    assert Agent.objects.filter(pk=scene.agent.pk).exists() != has_left
    assert not (has_left and Seat.objects.filter(name=scene.agent.name).exists())
    assert not ModelReview.objects.filter(seat__agent=None).exists()
    for model in (LadderEntry, Night, Lobby):
        model.objects.all().delete()
    cache.clear()


def test_two_clicks_cannot_both_take_the_last_of_the_budget(gemini, settings):
    settings.DAILY_BUDGET_USD = 1.5 * likely_match(DEAL.formats[0]).dollars
    for place in count():
        one, other = (ACTIONS["press_play"](Scene()) for _ in range(2))
        places = race(one, other, place)
        void(Match.objects.running().get(), "The race is over.")
        if place >= places:
            break


def places_of(name):
    """Those of the action when nothing gets in its way."""
    scene = Scene()
    places = race(ACTIONS[name](scene), lambda: None, hold_at=-1)
    check(scene, has_left=name == "delete")
    assert places, f"{name} did nothing"
    return range(places)


@pytest.mark.parametrize("first", NAMES)
def test_each_pair_ends_with_no_error_and_allowances_that_add_up(first):
    places, start = places_of(first), NAMES.index(first)
    if os.environ.get("RACES") == "all":
        races = [(second, place) for second in NAMES for place in places]
    else:
        # Itself and the half of the ring that follows it, so that each pair meets once.
        half = (NAMES * 2)[start : start + len(NAMES) // 2 + 1]
        races = [(second, Chance(start).branch(second).pick(places)) for second in half]
        if os.environ.get("RACES") != "pairs":
            # The same distance round the ring for all, so that every action also comes second.
            races = [races[0], *sample(races[1:], 1)]
    for second, place in races:
        run(first, second, place)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("delete", "delete"),
        ("delete", "press_play"),
        ("press_play", "delete"),
        ("be_drawn", "delete"),
        ("be_seated_by_a_friend", "delete"),
        ("be_seated_by_a_friend", "take_a_seat"),
        ("close_an_assignment", "delete"),
        ("start_a_tournament", "delete"),
        ("delete", "start_a_tournament"),
        ("delete", "end_a_match"),
        ("end_a_match", "delete"),
        ("end_a_ranked_match", "delete"),
        ("save_ranked_settings", "save_ranked_settings"),
    ],
)
def test_the_pairs_that_share_most_rows_meet_all_along_the_way(first, second):
    places = places_of(first)
    for place in Chance(1).shuffled(places)[:MOST_PLACES]:
        run(first, second, place)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *product(ON_A_MODEL, ("delete", "write_a_review")),
        *product(["delete"], ON_A_MODEL),
        ("open_a_review", "open_a_review"),
        ("try_a_review_again", "try_a_review_again"),
    ],
)
def test_a_review_makes_one_call_at_most_and_goes_with_its_coach(first, second, gemini):
    for place in Chance(1).shuffled(places_of(first))[:MOST_PLACES]:
        calls = ModelCall.objects.filter(purpose="review")
        before = calls.count()
        run(first, second, place)
        assert calls.count() - before <= 1
