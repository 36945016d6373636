import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from threading import Event
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from accounts.allowance import matches_left
from calls.models import Lane
from matches import runner
from matches.lease import LeaseLost, claimable_matches, lease_on
from matches.models import Match
from matches.records import record_of
from matches.start import running_match
from matches.storage import fold, store_moves, store_plain_step, stored_events
from moderation.models import Flag, Term
from players.engines import EngineSettings
from referee.catalog import GAME_KEYS
from referee.events import WITHHELD
from referee.moves import Move, NoMove
from tests.making import (
    fast_forward,
    finish,
    play_as_worker,
    play_steps,
    seed_where,
    start,
    text_of,
)
from tests.support.stand_in import completion, failure, fitting

on_postgresql = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="`make test-postgres` runs it"
)


def expire_leases():
    Match.objects.update(lease_until=timezone.now() - timedelta(seconds=1))


def run_in_thread(match):
    try:
        runner.run(match.pk)
    finally:
        connection.close()


def disable_seat_zero(request):
    move = request.fitting_value()
    if move["action"] == "disable" and "Quill" in request.schema["properties"]["target"]["enum"]:
        move["target"] = "Quill"
    return completion(request, json.dumps(move))


@pytest.mark.parametrize("game", GAME_KEYS)
def test_what_is_stored_is_the_fold_of_the_moves(agent, game):
    match = play_as_worker(agent, game)
    position, _ = fold(match)

    assert match.is_finished
    assert stored_events(match) == list(position.events)
    assert [s.outcome for s in match.seats.all()] == list(
        map(position.result.outcome, position.seats)
    )
    assert running_match(agent) is None


def finish_in_background(match):
    Match.objects.filter(pk=match.pk).update(lane=Lane.BACKGROUND)
    return finish(match)


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_match_played_in_memory_is_stored_as_one_played_live(agent, game):
    def stored(match):
        tables = match.moves.order_by("step", "seat"), match.events.all(), match.seats.all()
        rows = [row | {"id": 0, "match_id": 0} for table in tables for row in table.values()]
        return match.status, match.step, match.agreed, rows

    live = stored(play_as_worker(agent, game))

    assert stored(finish_in_background(start(agent, game))) == live
    assert stored(fast_forward(start(agent, game))) == live


@pytest.mark.parametrize("play_to_the_end", [finish, finish_in_background, fast_forward])
def test_a_message_is_screened_however_its_match_is_played(agent, play_to_the_end):
    move = fast_forward(start(agent)).moves.filter(seat=0, content__has_key="say").first()
    Term.objects.create(words=max(move.content["say"].split(), key=len), blocked_as="slur")

    match = play_to_the_end(start(agent))

    assert match.moves.get(step=move.step, seat=0).content["say"] == WITHHELD
    assert Flag.objects.get(match_id=match.pk, step=move.step, seat=0).coach == agent.owner


def test_a_resumed_match_ends_as_it_would_have(agent):
    whole = play_as_worker(agent, "mole", seed=5)
    resumed = finish(play_steps(start(agent, "mole", seed=5), 4))
    assert stored_events(resumed) == stored_events(whole)


def test_a_vote_that_was_stored_before_a_crash_is_not_asked_for_again(agent):
    match = play_steps(start(agent, "mole"), 11)
    position, _ = fold(match)
    voter = min(position.asks)
    store_moves(match, position.step, [{voter: Move("skip", think="Before the crash.")}])

    finish(match)

    assert match.moves.get(step=position.step, seat=voter).content["think"] == "Before the crash."
    assert match.is_finished


def test_a_second_worker_leaves_a_match_that_is_leased(agent):
    match = start(agent)
    with lease_on(match.pk):
        runner.run(match.pk)
        assert not claimable_matches().exists()
    assert not match.moves.exists()


def test_a_worker_that_has_lost_its_lease_cannot_write(agent):
    match = start(agent)
    with lease_on(match.pk) as old:
        expire_leases()
        assert list(claimable_matches()) == [match]
        with lease_on(match.pk), pytest.raises(LeaseLost), old.writing():
            store_moves(match, 1, [{0: Move("walk")}])
    assert not match.moves.exists()


@on_postgresql
@pytest.mark.parametrize("change", [{"lease_token": uuid4()}, {"status": Match.Status.VOID}])
def test_a_plain_step_stores_nothing_in_a_match_that_is_taken_or_over(agent, change):
    match = start(agent)
    before, _ = fold(match)
    answers = dict.fromkeys(before.asks, NoMove())
    with lease_on(match.pk) as lease, pytest.raises(LeaseLost):
        Match.objects.update(**change)
        store_plain_step(lease, before, answers, before.after(answers))

    match.refresh_from_db()
    assert (match.step, match.moves.count()) == (before.step, 0)
    assert stored_events(match) == list(before.events)


@on_postgresql
def test_a_plain_step_moves_the_match_on_only_with_its_last_answer(
    agent, django_assert_num_queries
):
    match = play_steps(start(agent, "mole"), 11)
    before, _ = fold(match)
    first, *others = before.asks
    early, late = {first: NoMove("100% 'late'")}, dict.fromkeys(others, Move("skip", think="Hm 🎩"))
    after = before.after(early | late)
    row = Match.objects.values_list("step", "runs_of_step", "held_until")
    with lease_on(match.pk) as lease:
        Match.objects.update(runs_of_step=3, held_until=(held := timezone.now()))
        store_plain_step(lease, before, early, before)
        assert row.get() == (before.step, 3, held)
        assert match.moves.get(step=before.step, content__isnull=True).cause == "100% 'late'"
        with django_assert_num_queries(1):
            store_plain_step(lease, before, late, after)

    match.refresh_from_db()
    assert row.get() == (after.step, 1, None)
    assert stored_events(match) == list(fold(match)[0].events) == list(after.events)


@pytest.mark.django_db(transaction=True)
def test_a_slow_model_holds_no_transaction_and_keeps_its_lease(agent, gemini, settings):
    settings.LEASE_SECONDS = 0.6
    asked, release = Event(), Event()

    def slowly(request):
        asked.set()
        release.wait(20)
        return fitting(request)

    gemini.respond = slowly
    match = start(agent)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run_in_thread, match)
        assert asked.wait(20)
        # This write would wait for ever behind an open transaction.
        expire_leases()
        renewed = any(not claimable_matches().exists() or time.sleep(0.05) for _ in range(200))
        release.set()
        running.result()

    assert renewed
    match.refresh_from_db()
    assert match.is_finished


@pytest.mark.parametrize(
    ("status", "reason"), [(503, "stayed busy or down"), (403, "refused the key")]
)
def test_a_model_that_stays_down_voids_the_match_and_returns_the_allowance(
    agent, owner, gemini, status, reason
):
    gemini.respond = lambda request: failure(status)

    match = play_as_worker(agent)

    assert match.is_void
    assert not match.moves.exists()
    assert reason in match.void_cause
    assert "model is down" in text_of(owner.get(match.get_absolute_url()))
    assert matches_left(agent.owner).left == 10
    assert (record_of(agent).void, record_of(agent).slices) == (1, [])
    assert running_match(agent) is None


def test_an_agent_that_rambles_gets_default_moves_and_the_result_counts(agent, owner, gemini):
    def ramble(request):
        if 'You are "Quill"' in request.user:
            return completion(request, '{"think": "and on and on', cut_off=True)
        return fitting(request)

    gemini.respond = ramble
    match = play_as_worker(agent, seed=seed_where("deal", lambda setup: setup["first"] == 0))

    assert record_of(agent).overall()[0].tally.played == 1
    assert matches_left(agent.owner).left == 9
    assert "default move: the reply ran past" in text_of(owner.get(match.get_absolute_url()))


def test_a_nul_and_half_a_surrogate_pair_are_stored_clean(agent, gemini):
    reply = r'{"action": "walk", "say": "a\u0000b\ud83d", "think": "\udc00c"}'
    gemini.respond = lambda request: completion(request, reply)
    assert play_as_worker(agent).moves.get().content == {
        "action": "walk",
        "say": "ab",
        "think": "c",
    }


def test_a_models_seat_is_never_taken_over_by_a_script(agent, gemini, settings):
    match = start(agent)
    settings.ENGINE = EngineSettings()
    assert finish(match).is_void
    assert not match.moves.exists()


def test_a_step_that_keeps_killing_its_worker_voids_the_match(agent):
    match = start(agent)
    for _ in range(runner.MOST_RUNS_OF_A_STEP):
        with lease_on(match.pk):
            expire_leases()
    assert "interrupted" in finish(match).void_reason


@pytest.mark.slow
def test_matches_without_a_move_are_given_back_three_times_and_never_counted(agent, gemini):
    gemini.respond = disable_seat_zero
    seed = seed_where("mole", lambda setup: setup["roles"][0] == "crew")

    for _ in range(4):
        play_as_worker(agent, "mole", seed)

    assert matches_left(agent.owner).left == 9
    assert (record_of(agent).never_moved, record_of(agent).slices) == (4, [])


def test_a_match_that_is_given_back_and_then_void_is_refunded_once(agent, gemini):
    play_as_worker(agent, seed=seed_where("deal", lambda setup: setup["first"] == 0))
    calls = count()
    gemini.respond = lambda request: failure(403) if next(calls) else disable_seat_zero(request)

    match = play_as_worker(
        agent, "mole", seed_where("mole", lambda setup: setup["roles"][0] == "crew")
    )

    assert match.is_void
    assert matches_left(agent.owner).left == 9


@pytest.mark.django_db(transaction=True)
def test_an_agent_that_is_out_for_good_may_start_another_match(agent, gemini):
    day_began, release = Event(), Event()

    def wait_at_dawn(request):
        if "speak" in request.schema["properties"]["action"]["enum"]:
            day_began.set()
            release.wait(20)
        return disable_seat_zero(request)

    gemini.respond = wait_at_dawn
    mole = start(agent, "mole", seed_where("mole", lambda setup: setup["roles"][0] == "crew"))
    with ThreadPoolExecutor() as pool:
        pool.submit(run_in_thread, mole)
        assert day_began.wait(20)
        second = start(agent, "deal")
        release.set()

    assert second != mole
    assert running_match(agent) == second
