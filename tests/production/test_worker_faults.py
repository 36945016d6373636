import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from django.db import connection, transaction

from accounts.allowance import lab_calls_left
from calls.models import ModelCall, WorkSpend
from matches.models import Match, Seat
from matches.tasks import play_match
from playbooks.versions import save_texts
from tests.processes import wait_for
from tests.production.accounting import assert_each_finishes_once, logged
from tests.production.cluster import LEASE_SECONDS
from tests.production.stalling import Stall


def moves_of(match):
    return list(match.moves.values())


def someone_waits_for_a_table():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE locktype = 'relation' AND NOT granted")
        return cursor.fetchone()


def test_a_match_outlives_a_worker_that_is_killed(cluster):
    with Stall(cluster.model) as stall:
        match = cluster.coach().play()
        worker = stall.wait()
        before = moves_of(match)
        cluster.kill(worker)
    cluster.start(worker)

    assert_each_finishes_once(cluster, match)
    assert moves_of(match)[: len(before)] == before != []
    assert len(cluster.model.requests) == match.moves.count() + 1
    assert WorkSpend.objects.get(match_id=match.pk).dollars >= cluster.model.bill(0.30, 2.50) > 0


def test_a_worker_that_is_told_to_stop_hands_its_match_over(cluster):
    with Stall(cluster.model) as stall:
        match = cluster.coach().play()
        worker = stall.wait()
        lease = Match.objects.get(pk=match.pk).lease_token
        cluster.processes[worker].terminate()
        status = cluster.processes[worker].wait(30)
    still_held = Match.objects.filter(lease_token=lease).exists()
    cluster.start(worker)

    assert (status, still_held) == (0, False)
    assert_each_finishes_once(cluster, match)


def start_a_test(coach):
    save_texts(coach.agent, {"deal": "Ask for 8."})
    coach.post(f"/agents/{coach.agent.slug}/history/deal/2/test/")


def test_a_worker_that_is_told_to_stop_hands_its_lab_job_over(cluster):
    coach = cluster.coach()
    with Stall(cluster.model, after=0) as stall:
        start_a_test(coach)
        worker = stall.wait()
        cluster.processes[worker].terminate()
        status = cluster.processes[worker].wait(30)
    try:
        job = wait_for(coach.agent.jobs.exclude(status="running").first)
    finally:
        cluster.start(worker)

    balance = lab_calls_left(coach.agent.owner)
    assert (status, job.status) == (0, "done")
    assert balance.limit - balance.left == job.calls >= 2 * len(job.game.drills)


def test_a_lab_job_stays_with_a_slow_worker_and_outlives_one_that_is_killed(cluster):
    coach = cluster.coach()
    with Stall(cluster.model, after=0) as stall:
        start_a_test(coach)
        worker = stall.wait()
        lease = coach.agent.jobs.get().lease_token
        # Longer than a lease and a sweep, so only its renewal can have kept it.
        time.sleep(LEASE_SECONDS * 2)
        assert coach.agent.jobs.get().lease_token == lease is not None
        cluster.kill(worker)
    try:
        job = wait_for(coach.agent.jobs.exclude(status="running").first)
    finally:
        cluster.start(worker)

    balance = lab_calls_left(coach.agent.owner)
    assert job.status == "done"
    assert balance.limit - balance.left == job.calls >= 2 * len(job.game.drills)


def test_a_worker_that_wakes_after_its_lease_ran_out_writes_nothing(cluster):
    with Stall(cluster.model) as first:
        match = cluster.coach().play()
        sleeper = first.wait()
        with Stall(cluster.model, after=2) as second:
            with cluster.frozen(sleeper):
                assert second.wait() != sleeper
                before, asked = moves_of(match), len(cluster.model.requests)
            first.release()
            # It logs its few calls only as it leaves, having tried to write.
            wait_for(ModelCall.objects.filter(match_id=match.pk).exists)
            time.sleep(0.5)
            assert (moves_of(match), len(cluster.model.requests)) == (before, asked)

    assert_each_finishes_once(cluster, match)


def test_a_worker_frozen_inside_a_transaction_does_not_keep_its_match(cluster):
    with Stall(cluster.model) as stall:
        match = cluster.coach().play()
        sleeper = stall.wait()
        with ExitStack() as until_the_end:
            with transaction.atomic(), connection.cursor() as cursor:
                # Most steps need no transaction, but one that changes a seat does.
                cursor.execute(f"LOCK {Seat._meta.db_table} IN EXCLUSIVE MODE")
                stall.release()
                wait_for(someone_waits_for_a_table)
                until_the_end.enter_context(cluster.frozen(sleeper))
            assert_each_finishes_once(cluster, match)
            moves = moves_of(match)

    wait_for(lambda: "Match interrupted" in logged(cluster, match))
    assert moves_of(match) == moves


def test_a_task_delivered_again_is_played_by_one_worker_only(cluster):
    with Stall(cluster.model) as stall:
        match = cluster.coach().play()
        stall.wait()
        for _ in range(6):
            play_match.delay(match.pk)
        # Longer than a lease, which only its renewal can have kept.
        time.sleep(LEASE_SECONDS * 1.5)

    assert_each_finishes_once(cluster, match)
    assert len(cluster.model.requests) == match.moves.count()
    assert len({each.headers["x-goog-api-key"] for each in cluster.model.requests}) == 1


def test_fifty_clicks_by_one_coach_start_one_match(cluster):
    coach = cluster.coach()
    with Stall(cluster.model, after=0), ThreadPoolExecutor(50) as clicks:
        answers = list(clicks.map(coach.click_play, ["deal", "mole"] * 25))

    match = coach.agent.seats.get().match
    assert {each.headers["Location"] for each in answers} == {match.get_absolute_url()}
    assert_each_finishes_once(cluster, match)


def test_fifty_coaches_who_click_at_once_each_get_a_match(cluster):
    coaches = [cluster.coach() for _ in range(50)]
    with ThreadPoolExecutor(50) as clicks:
        answers = list(clicks.map(lambda coach: coach.click_play("deal"), coaches))

    assert {each.status_code for each in answers} == {302}
    assert_each_finishes_once(cluster, *(coach.agent.seats.get().match for coach in coaches))
