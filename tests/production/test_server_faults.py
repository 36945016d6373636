import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from players.engines import EngineSettings
from tests.making import start
from tests.processes import Visitor, wait_for
from tests.production.accounting import assert_each_finishes_once, logged
from tests.production.stalling import Stall


def test_a_flush_of_redis_loses_no_match(cluster, redis):
    with Stall(cluster.model) as stall:
        running = cluster.coach().play()
        stall.wait()
        with cluster.frozen("first", "second"):
            queued = [cluster.coach().play("deal") for _ in range(4)]
            assert redis.client().llen("play")
            redis.flush()

    assert_each_finishes_once(cluster, running, *queued)
    wait_for(lambda: cluster.down() == set())


def test_matches_go_on_and_play_is_taken_while_redis_restarts(cluster, redis):
    early, late = cluster.coach(), cluster.coach()
    with Stall(cluster.model) as stall:
        running = early.play()
        stall.wait()
        with redis.stopped():
            stall.release()
            stored = late.play()
            assert late.get(stored.get_absolute_url()).status_code == 200
            assert late.get("/healthz").status_code == 503
            assert cluster.down() == {"broker", "workers", "beat"}
            assert_each_finishes_once(cluster, running)
            assert not stored.moves.exists()

    assert_each_finishes_once(cluster, stored)


def test_while_redis_is_down_a_refusal_says_that_the_site_is_at_fault(cluster, redis):
    match, stranger = cluster.coach().play("deal"), Visitor(cluster.site.url)
    assert_each_finishes_once(cluster, match)
    report = f"{match.get_absolute_url()}report/"
    with redis.stopped():
        refusals = [
            stranger.press(report, "Send the report", subject="name:0:0", complaint="Rude"),
            stranger.press("/sign-in/", "Send me a link", email="ann@example.com"),
        ]

    assert [(each.status_code, "on our side" in each.text) for each in refusals] == [
        (503, True)
    ] * 2
    assert "Rude" in refusals[0].text


def test_a_match_outlives_a_restart_of_postgresql(cluster, postgres):
    with Stall(cluster.model) as stall:
        match = cluster.coach().play()
        stall.wait()
        before = list(match.moves.values())
        connection.close()
        with postgres.stopped():
            stall.release()
            assert Visitor(cluster.site.url).get("/healthz").status_code == 503
            assert cluster.down() == {"database"}
            wait_for(lambda: "Match interrupted" in logged(cluster, match))

    assert_each_finishes_once(cluster, match)
    assert list(match.moves.values())[: len(before)] == before


def test_the_first_page_after_a_restart_of_postgresql_is_served(cluster, postgres):
    coach = cluster.coach()
    # Fills the pool with connections, all of which the restart breaks.
    with ThreadPoolExecutor(30) as visits:
        list(visits.map(coach.get, ["/dashboard/"] * 60))
    connection.close()
    postgres.restart()

    assert coach.get("/dashboard/").status_code == 200


def test_healthz_fails_with_no_worker_and_only_reports_a_missing_beat(cluster):
    probe = Visitor(cluster.site.url)
    with cluster.frozen("beat", "first"):
        wait_for(lambda: cluster.down() == {"beat"})
        assert probe.get("/healthz").status_code == 200
        with cluster.frozen("second"):
            wait_for(lambda: cluster.down() == {"beat", "workers"})
            assert probe.get("/healthz").status_code == 503


def test_a_task_is_sent_only_once_its_rows_are_committed(cluster, settings):
    settings.ENGINE = EngineSettings(gemini_api_key="test", gemini_base_url=cluster.model.url)
    agent = cluster.coach().agent
    # With no sweep to make up for it, a task that came early would find nothing and be lost.
    with cluster.frozen("beat"):
        with transaction.atomic():
            match = start(agent)
            time.sleep(1)
        assert_each_finishes_once(cluster, match)
