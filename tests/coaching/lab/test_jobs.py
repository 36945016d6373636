"""What all lab work shares: the allowance, cancelling, and workers that come twice or never."""

from datetime import timedelta

import pytest
import time_machine
from celery.signals import before_task_publish
from django.db import connection
from django.utils import timezone

from accounts.allowance import matches_left
from accounts.models import Coach
from calls.budget import spent_today
from calls.models import ModelCall
from coaching.lab.jobs import MOST_RUNNING, ClaimedJob
from coaching.lab.steps import RUNNERS
from coaching.models import Job
from coaching.tasks import LONGEST_SHORT_JOB, resume_jobs, run_job, sweep_jobs
from coaching.views.past_tests import JOBS_SHOWN
from matches.lease import LeaseLost
from matches.models import Match
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    allow,
    calls_spent,
    lab_matches,
    played,
    run_check,
    saved,
    start_rematches,
    start_test,
    start_trial,
    work,
)
from tests.making import form_data, start, text_of
from tests.support.stand_in import completion, fitting


@pytest.fixture
def trial(agent, owner):
    return start_trial(saved(agent, GENEROUS), saved(agent, FIRM))


@pytest.mark.slow
def test_the_allowance_is_charged_for_each_reply_in_the_background_lane(model, agent, owner):
    played(agent)
    before, play_tokens = len(model.requests), spent_today()["play"]

    jobs = [
        work(start_test(agent)),
        work(start_rematches(agent)),
        work(start_trial(saved(agent, GENEROUS), saved(agent, FIRM))),
    ]

    logged = ModelCall.objects.exclude(purpose="match")
    assert len(model.requests) - before == sum(job.calls for job in jobs)
    assert len(model.requests) - before == calls_spent(agent) == logged.count()
    assert {call.purpose for call in logged} == set(RUNNERS)
    tokens = sum(call.input_tokens + call.output_tokens for call in logged)
    assert spent_today() == {"play": play_tokens, "background": tokens}
    assert matches_left(agent.owner).left == 9


def test_an_agents_own_bad_replies_are_charged_and_the_check_of_the_model_is_not(model, agent):
    job = start_test(agent)
    model.respond = lambda r: completion(r, "Hm.") if '"Quill"' in r.user else fitting(r)

    assert work(job).status == "done"
    assert calls_spent(agent) == sum('"Quill"' in each.user for each in model.requests)
    assert calls_spent(agent) < len(model.requests)


def test_work_that_the_allowance_no_longer_covers_calls_no_model(gemini, agent, owner):
    job = start_test(agent)
    allow(len(load_game("deal").drills) - 1)

    assert (work(job).status, gemini.requests) == ("failed", [])


def test_lab_work_on_the_practice_bots_is_free(agent, owner):
    allow(0)

    assert work(start_test(agent)).status == "done"


def test_a_cancelled_trial_plays_no_more_pairs_and_keeps_those_it_has(trial, owner):
    work(trial)

    shown = owner.post(f"/lab/{trial.pk}/cancel/", follow=True)

    assert "You stopped this." in text_of(shown)
    assert (work(trial).status, trial.pairs.count()) == ("cancelled", 1)


def test_work_cancelled_midway_stops_before_its_next_call(model, agent, owner):
    played(agent)
    job = start_rematches(agent)
    model.requests.clear()

    def cancelling(request):
        owner.post(f"/lab/{job.pk}/cancel/")
        # This is the stand-in's thread, whose connection nothing else would close.
        connection.close()
        return completion(request, '{"action": "propose", "keep": [1, 0, 0]}')

    model.respond = cancelling

    assert work(job).status == "cancelled"
    assert 0 < calls_spent(agent) == len(model.requests) <= 2
    assert not Match.objects.filter(kind="lab").exists()


def test_stopping_and_going_on_at_once_wins_no_refund(model, agent, owner):
    job = start_test(agent)
    with pytest.raises(LeaseLost), ClaimedJob.holding(job.pk) as claimed:
        claimed.pay(claimed.reserve(20), 9)
        owner.post(f"/lab/{job.pk}/cancel/")
        try:
            claimed.update()
        finally:
            # The worker still waits for the calls that are under way.
            shown = owner.post(f"/lab/{job.pk}/go-on/", {"step": "check"}, follow=True)

    let_leases_run_out()
    resume_jobs()
    assert calls_spent(agent) == 9
    assert "still stopping" in text_of(shown)


def test_two_clicks_make_one_job(owner):
    assert run_check(owner, playbook=FIRM) == run_check(owner, playbook=FIRM)


def test_a_task_delivered_twice_does_nothing_twice(model, agent, owner):
    played(agent)
    job = start_rematches(agent)
    model.requests.clear()

    def delivering_it_again(request):
        run_job(job.pk)
        return fitting(request)

    model.respond = delivering_it_again
    work(job, deliveries=2)

    moves = [match.moves.count() for match in lab_matches(job)]
    assert Match.objects.filter(kind="lab").count() == 2
    assert max(moves) < len(model.requests) == calls_spent(agent) <= sum(moves)


def claim_and_die(job):
    """Take the job's lease and stop renewing it, as a worker that was killed does."""
    with ClaimedJob.holding(job.pk) as claimed:
        return claimed


def let_leases_run_out():
    Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))


def test_a_job_whose_worker_died_is_taken_up_when_its_lease_runs_out(agent):
    job = start_test(agent)
    claim_and_die(job)
    assert work(job).is_running

    let_leases_run_out()
    assert work(job).status == "done"


@pytest.mark.parametrize("is_cancelled", [False, True])
@pytest.mark.parametrize("had_paid", [False, True])
def test_work_that_died_with_its_worker_is_not_charged(model, agent, owner, had_paid, is_cancelled):
    job = start_test(agent)
    claimed = claim_and_die(job)
    reserved = claimed.reserve(20)
    if had_paid:
        claimed.pay(reserved, 9)
    if is_cancelled:
        owner.post(f"/lab/{job.pk}/cancel/")

    let_leases_run_out()
    resume_jobs()
    assert calls_spent(agent) == 0
    claimed.pay(reserved, 3)
    assert work(job).status == ("cancelled" if is_cancelled else "done")
    assert calls_spent(agent) == job.calls == len(model.requests)


def test_the_sweep_sends_trials_on_and_gives_up_on_stale_short_work(trial, agent):
    short, sent = start_test(agent), []

    @before_task_publish.connect
    def listen(body, **details):
        sent.extend(body[0])

    with time_machine.travel(timezone.now() + LONGEST_SHORT_JOB + timedelta(seconds=1)):
        sweep_jobs()
    before_task_publish.disconnect(listen)

    short.refresh_from_db()
    assert (short.status, sent) == ("failed", [trial.pk])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda: Job.objects.update(model="another"), "changed its model"),
        (lambda: Job.objects.update(rules_version=0), "rules have changed"),
        (lambda: Coach.objects.update(is_active=False), "suspended"),
        (lambda: Job.objects.update(request={}), "went wrong"),
    ],
)
def test_a_trial_that_cannot_go_on_fails_and_is_not_tried_for_ever(trial, change, reason):
    change()

    assert (work(trial).status, trial.pairs.count()) == ("failed", 0)
    assert reason in trial.notice


def test_quicker_work_never_pushes_a_trial_off_the_labs_list(trial, agent, owner):
    short = work(start_test(agent))
    for _ in range(JOBS_SHOWN):
        short.pk = None
        short.save()

    assert f'"{trial.get_absolute_url()}"' in owner.get("/agents/quill/lab/deal/").text


def test_only_a_few_jobs_run_at_once_and_none_holds_up_play(agent, owner):
    editor = form_data(owner.get("/agents/quill/coach/deal/"), "playbook")
    for number in range(MOST_RUNNING):
        run_check(owner, playbook=f"Plan {number}.")

    refused = owner.post("/agents/quill/coach/deal/test/", editor | {"playbook": FIRM}, follow=True)

    assert "Your other tests are still running" in text_of(refused)
    assert Job.objects.count() == MOST_RUNNING
    assert start(agent).is_running
