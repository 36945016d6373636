"""Autoplay."""

from collections import Counter
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from accounts.allowance import matches_left
from accounts.models import Allowance, Coach, Plan
from calls.budget import add_spend
from calls.costs import Cost
from calls.models import Lane
from competitions.ladder import night, tasks
from competitions.ladder.models import LadderEntry, Night, RatedMatch, Recap
from matches.models import Match
from matches.start import running_match
from tests.competitions.ladder.making import (
    agents_in,
    allow_a_night,
    enter,
    move_to_plan,
    play_night,
    play_round,
    rate_at,
    sleeper,
)
from tests.making import client_of, finish, form_data, play_steps, start, text_of
from tests.support.stand_in import failure, fitting


def games_of(agent):
    return Counter(agent.seats.values_list("match__game_key", flat=True))


def days_on(days):
    return time_machine.travel(timezone.now() + timedelta(days))


def first_round():
    night.begin_night()
    night.advance_open_nights()
    return list(Match.objects.order_by("pk"))


def test_the_button_enters_an_agent_for_ten_ranked_matches_of_deal_and_mole(agent, owner, rival):
    shown = owner.post("/agents/quill/autoplay/", {"time_zone": "Asia/Tokyo"}, follow=True)
    assert "Turn off autoplay" in text_of(shown)
    enter(rival, takes_all_comers=True)
    play_night()
    assert games_of(agent) == {"deal": 5, "mole": 5}
    assert not games_of(rival)
    assert RatedMatch.objects.count() == 10
    assert matches_left(agent.owner).left == 10
    assert Recap.objects.get().coach.time_zone == "Asia/Tokyo"


def test_an_agent_whose_autoplay_is_off_again_stays_out(agent, owner):
    owner.post("/agents/quill/autoplay/", {"time_zone": "Nowhere/Land"})
    owner.post("/agents/quill/autoplay/", {"off": ""})
    assert first_round() == []
    assert Coach.objects.get().time_zone == "UTC"


def test_settings_save_only_a_valid_choice_of_games(agent, owner):
    address = "/agents/quill/ranked/"
    data = form_data(owner.get(address), "autoplay") | {"autoplay": "on", "time_zone": "UTC"}
    assert "Pick at least one game" in text_of(owner.post(address, data | {"games": []}))
    assert "Select a valid choice" in text_of(owner.post(address, data | {"time_zone": "Mars"}))
    assert not LadderEntry.objects.exists()
    owner.post(address, data | {"games": ["trust"]})
    assert [match.game_key for match in first_round()] == ["trust"]


def test_a_game_that_the_allowance_no_longer_covers_is_passed_over(db):
    Plan.objects.update(matches_a_night=4, costs={"mole": 3})
    agent = sleeper("Wren", games=["deal", "deal", "mole"])
    play_night()
    assert games_of(agent) == {"deal": 4}


def test_neighbours_on_the_ladder_meet_and_not_again_that_night(db):
    allow_a_night(2)
    low, high, lower, higher = agents = [sleeper(name) for name in ("Lo", "Hi", "Lu", "Hu")]
    for agent, mu in zip(agents, (-10, 10, -11, 11), strict=True):
        rate_at(agent, mu)
    assert [agents_in(match) for match in first_round()] == [{low, lower}, {high, higher}]
    play_night()
    pairs = [frozenset(agents_in(match)) for match in Match.objects.all()]
    assert len(set(pairs)) == len(pairs) == 4


def test_a_coachs_agents_share_the_nights_allowance_and_never_meet(db):
    agents = [sleeper(name, "ann@example.com") for name in ("Wren", "Finch")]
    move_to_plan(agents[0], "Club")
    Plan.objects.update(matches_a_night=4)
    play_night()
    assert [games_of(agent) for agent in agents] == [{"deal": 2}] * 2
    assert [len(agents_in(match)) for match in Match.objects.all()] == [1] * 4
    assert Recap.objects.count() == 1


def test_a_night_does_not_hold_up_play(db):
    agent = sleeper("Wren")
    (overnight,) = first_round()
    assert running_match(agent) is None
    assert (overnight.lane, start(agent).lane) == (Lane.BACKGROUND, Lane.PLAY)


def test_autoplay_pauses_after_seven_days_without_a_visit_and_says_so(db, mailoutbox):
    allow_a_night(1)
    away, regular = sleeper("Wren"), sleeper("Finch")
    with days_on(7):
        client_of(regular.owner).get("/faq/")
        play_night()
        call_command("night", stdout=StringIO())
    warned = {mail.to[0]: "this was the last night" in mail.body for mail in mailoutbox}
    assert warned == {"wren@example.com": True, "finch@example.com": False}

    with days_on(8):
        play_night()
        assert (away.seats.count(), regular.seats.count()) == (1, 2)
        back = client_of(away.owner)
        assert "Autoplay paused after 7 days" in text_of(back.get("/dashboard/"))
        assert "Autoplay paused" not in text_of(back.post("/agents/wren/autoplay/", follow=True))
    with days_on(9):
        play_night()
    assert away.seats.count() == 2


def test_the_command_finishes_a_crashed_night_with_nothing_repeated(transactional_db, mailoutbox):
    allow_a_night(2)
    agents = [sleeper(name) for name in ("Wren", "Finch", "Lark", "Tern")]
    ended_but_not_rated, cut_off = first_round()
    finish(ended_but_not_rated), play_steps(cut_off, 1)

    for recaps in (4, 0):
        call_command("night", stdout=(said := StringIO()))
        assert f"4 matches in all. Recaps sent now: {recaps}." in said.getvalue()
    assert [games_of(agent) for agent in agents] == [{"deal": 2}] * 4
    assert Match.objects.filter(rated__isnull=False).count() == 4
    assert list(Allowance.objects.values_list("spent", flat=True)) == [2] * 4
    assert len(mailoutbox) == 4


def test_a_round_waits_until_the_one_before_it_has_ended(db):
    sleeper("Wren")
    assert first_round() == first_round()


def test_a_night_in_which_nobody_played_is_not_used_up(db):
    play_night()
    sleeper("Wren")
    assert len(first_round()) == 1


@pytest.mark.parametrize(("time", "matches"), [("01:59", 0), ("02:00", 1), ("12:00", 0)])
def test_beat_starts_the_night_at_its_hour(db, time, matches):
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {tasks.tend_night.name, tasks.send_recaps.name} <= scheduled
    with time_machine.travel(f"{timezone.localdate()} {time} +0000"):
        sleeper("Wren")
        tasks.tend_night(), tasks.tend_night()
    assert Match.objects.count() == matches


def test_with_the_model_down_a_night_ends_soon_and_costs_nothing(db, gemini):
    allow_a_night(1)
    sleeper("Wren")
    gemini.respond = lambda request: failure(403)
    play_night()
    assert [match.is_void for match in Match.objects.all()] == [True] * (1 + night.SPARE_ROUNDS)
    assert Allowance.objects.get().spent == 0
    assert Recap.objects.count() == 1


def test_a_match_lost_to_a_short_outage_is_made_up(db, gemini):
    allow_a_night(1)
    sleeper("Wren")
    gemini.respond = lambda request: failure(403)
    first_round(), play_round()
    gemini.respond = fitting
    play_night()
    assert [match.status for match in Match.objects.order_by("pk")] == ["void", "finished"]


def test_a_night_stops_when_its_share_of_the_budget_is_spent(db, gemini, settings):
    settings.DAILY_TOKEN_BUDGET = 100
    add_spend(Lane.BACKGROUND, Cost(50))
    sleeper("Wren")
    assert first_round() == []
    assert Night.objects.get().is_over
