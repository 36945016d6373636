"""A model that fails, as a coach meets it and as staff do."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from io import StringIO
from threading import Event

import pytest
import time_machine
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connections
from django.utils import timezone

from accounts.allowance import matches_left
from accounts.models import Allowance
from calls.budget import next_midnight
from calls.models import ModelCall, Outage
from calls.outages import BACKOFF_AFTER_BAD_REPLIES, paused_until
from competitions.ladder.models import Night, RatedMatch, Recap
from competitions.ladder.recap_mail import send_due_recaps
from competitions.ladder.settling import settle
from matches.models import Match
from matches.runner import MOST_DEFAULT_MOVES
from playbooks.tasks import check_waiting_drafts
from tests.api.playing import Caller, guest, refusal, seated, stay_silent
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    calls_spent,
    played,
    saved,
    start_rematches,
    start_test,
    start_trial,
    work,
)
from tests.competitions.ladder.making import allow_a_night, play_night, sleeper, start_as
from tests.making import client_of, finish, play_as_worker, start, text_of
from tests.screening import save, staff_client
from tests.scripting import judging
from tests.support.stand_in import Response, completion, failure, fitting, quota_failure

DOWN = "The site's model is down"
QUOTA = "The site's quota with the model's provider is used up"
OPERATIONS = "/admin/operations/"
BLOCKED = Response({"promptFeedback": {"blockReason": "SAFETY"}})


def refusing_the_key(request):
    """Providers quote the request in their errors."""
    return failure(403, request.system + request.user)


def rambling(request):
    return completion(request, "Hm.")


def out_of_quota(request):
    return quota_failure("Day")


@pytest.fixture
def at_night():
    """Hours before Pacific midnight, in summer and in winter."""
    with time_machine.travel(next_midnight() + timedelta(hours=2)):
        yield


def test_only_staff_read_why_the_model_is_down(agent, owner, stranger, gemini, caplog):
    saved(agent, FIRM)
    gemini.respond = lambda request: (
        refusing_the_key if FIRM in request.system + request.user else fitting
    )(request)
    match = play_as_worker(agent)
    page, staff = match.get_absolute_url(), staff_client()

    for reader in (owner, stranger):
        for address in (page, f"/matches/{match.pk}.json"):
            shown = text_of(reader.get(address))
            assert f"was not charged. {DOWN}" in shown
            assert "GEMINI" not in shown
    for for_staff in (staff.get(page).text, staff.get(OPERATIONS).text, caplog.text):
        assert "refused the key in GEMINI_API_KEY" in for_staff
        assert FIRM not in for_staff


@pytest.mark.parametrize(
    ("game", "respond"), [("deal", rambling), ("mole", lambda request: BLOCKED)]
)
def test_a_match_in_which_no_seat_gets_a_good_reply_is_void_before_long(
    agent, gemini, game, respond
):
    gemini.respond = respond
    match = finish(start_as("ranked", agent, game))
    settle(match.pk)

    assert match.is_void
    assert "No seat got a legal move" in match.void_cause
    assert matches_left(agent.owner).left == 10
    assert not RatedMatch.objects.exists()
    assert ModelCall.objects.count() == len(gemini.requests) <= 2 * (MOST_DEFAULT_MOVES + 1)


@pytest.mark.parametrize("respond", [rambling, refusing_the_key])
def test_an_outside_agent_is_told_and_wins_nothing_from_a_house_that_cannot_play(
    agent, gemini, respond
):
    gemini.respond = respond
    caller = Caller.of(agent).start("deal")
    stay_silent(caller.match)

    turn = caller.turn()
    assert (turn["status"], matches_left(agent.owner).left) == ("void", 10)
    assert turn["void_reason"].endswith(f"was not charged. {DOWN}.")


@pytest.mark.parametrize("command", ["play", "trial"])
def test_a_command_fails_where_no_seat_gets_a_good_reply(gemini, tmp_path, command):
    gemini.respond = rambling
    (playbook := tmp_path / "playbook").write_text(FIRM)
    files = [playbook, playbook] if command == "trial" else []
    with pytest.raises(CommandError, match="No seat got a legal move"):
        call_command(command, "deal", *files, stdout=StringIO())


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("respond", "cause"), [(refusing_the_key, "GEMINI_API_KEY"), (rambling, "legal move from")]
)
def test_lab_work_says_that_the_model_is_down_and_is_free(agent, owner, gemini, respond, cause):
    played(agent)
    staff = staff_client()
    gemini.respond = respond

    for begin in (start_test, start_rematches):
        Outage.objects.all().delete()
        shown = text_of(owner.get(work(begin(agent)).get_absolute_url()))
        assert f"{DOWN}. Nothing was charged." in shown
        assert cause not in shown
        assert cause in staff.get(OPERATIONS).text

    trial = work(start_trial(saved(agent, GENEROUS), saved(agent, FIRM)))
    assert trial.notice.startswith(f"{DOWN}. Nothing was charged")
    assert [pair.score for pair in trial.pairs.all()] == [None]
    assert calls_spent(agent) == 0


@pytest.mark.django_db(transaction=True)
def test_lab_work_that_the_model_fails_midway_is_free(agent, gemini):
    played(agent)
    job = start_rematches(agent)
    gemini.requests.clear()
    gemini.respond = lambda request: rambling(request) if len(gemini.requests) < 3 else failure(402)
    assert (work(job).status, calls_spent(agent)) == ("failed", 0)


def test_a_save_waits_for_free_while_the_model_gives_nobody_a_good_reply(agent, owner, gemini):
    gemini.respond = lambda request: completion(request, None, cut_off=True)
    shown = text_of(save(owner, persona="Brisk."))
    assert DOWN in shown
    assert "nothing was charged" in shown
    assert Allowance.objects.get(kind="checks").spent == 0
    assert "length limit" in staff_client().get(OPERATIONS).text

    gemini.respond, gemini.requests = judging(), []
    check_waiting_drafts()
    assert not gemini.requests
    with time_machine.travel(timezone.now() + BACKOFF_AFTER_BAD_REPLIES):
        check_waiting_drafts()
    assert not agent.drafts.exists()


@pytest.mark.usefixtures("at_night")
def test_one_call_over_the_daily_quota_pauses_everything_until_it_resets(
    agent, owner, rival, gemini
):
    queued, check = start(rival), start_test(agent)
    trial = start_trial(saved(agent, GENEROUS), saved(agent, FIRM))
    gemini.respond = out_of_quota

    match = play_as_worker(agent)
    # Another process shares the database, and nothing else.
    cache.clear()
    reset = paused_until()
    notice = f"{QUOTA} until {reset:%H:%M} UTC on {reset.day} {reset:%B}."

    assert match.void_reason == finish(queued).void_reason == work(check).notice[: len(notice)]
    assert notice in text_of(owner.get(match.get_absolute_url()))
    for button in ("/agents/quill/play/deal/", "/agents/quill/history/deal/2/test/"):
        assert f"{notice} Nothing was charged to you." in text_of(owner.post(button, follow=True))
    assert (work(trial).status, trial.free_at, trial.pairs.count()) == ("running", reset, 0)
    assert notice in text_of(save(owner, persona="Brisk."))
    refused = Caller.of(agent).send("/api/v1/matches", {"game": "deal"})
    assert refusal(refused) == (429, "QUOTA_SPENT")
    assert 4 * 3600 < int(refused["Retry-After"]) <= 6 * 3600 + 1
    assert "the doctor command ends the pause" in staff_client().get(OPERATIONS).text
    assert (len(gemini.requests), matches_left(agent.owner).left) == (1, 10)

    gemini.respond = fitting
    with time_machine.travel(reset):
        assert play_as_worker(agent).is_finished


@pytest.mark.django_db(transaction=True)
def test_a_trial_that_meets_the_daily_quota_waits_for_it_and_pauses_play(agent, owner, gemini):
    trial = start_trial(saved(agent, GENEROUS), saved(agent, FIRM))
    gemini.respond = out_of_quota
    assert (work(trial).free_at, trial.pairs.count()) == (paused_until(), 0)
    assert QUOTA in trial.notice


@pytest.mark.django_db(transaction=True)
def test_doctor_wakes_a_trial_that_waits_for_the_daily_quota(agent, owner, gemini, settings):
    trial = start_trial(saved(agent, GENEROUS), saved(agent, FIRM))
    gemini.respond = out_of_quota
    assert work(trial).free_at == paused_until()

    gemini.respond, settings.REDIS_URL = fitting, ""
    call_command("doctor", stdout=StringIO())

    assert QUOTA not in text_of(owner.get(trial.get_absolute_url()))
    assert work(trial).pairs.exists()


def test_a_recap_says_which_matches_an_outage_voided(db, gemini):
    allow_a_night(1)
    coach, gemini.respond = sleeper("Wren").owner, refusing_the_key
    play_night()
    shown = text_of(client_of(coach).get(Recap.objects.get().get_absolute_url()))
    assert "model was down, so 4 matches were void." in shown
    assert "budget" not in shown


def test_a_match_whose_prompt_the_server_cut_is_void_with_the_cause(agent, hosted):
    usage = {"usage": {"prompt_tokens": 258}}
    hosted.respond = lambda request: Response(fitting(request).body | usage)
    match = play_as_worker(agent)
    assert match.is_void and "read only 258 tokens" in match.void_cause
    assert matches_left(agent.owner).left == 10
    assert ModelCall.objects.get().input_tokens == 258 * len(hosted.requests)


def test_a_match_that_needs_no_model_goes_on_through_a_pause(agent, gemini):
    wren, _ = seated("deal", guest("Wren"), guest("Lark"))
    gemini.respond = out_of_quota
    play_as_worker(agent)
    stay_silent(wren.match)
    assert Match.objects.get(pk=wren.match).is_finished


def test_doctor_ends_the_pause_once_the_model_plays_again(agent, gemini, settings):
    settings.REDIS_URL = ""
    gemini.respond = out_of_quota
    play_as_worker(agent)
    with pytest.raises(CommandError):
        call_command("doctor", stdout=StringIO())
    assert paused_until()

    gemini.respond = fitting
    call_command("doctor", stdout=StringIO())
    assert play_as_worker(agent).is_finished


@pytest.mark.usefixtures("at_night")
def test_a_night_waits_for_the_daily_quota_and_then_goes_on(db, gemini):
    allow_a_night(1)
    sleeper("Wren")
    gemini.respond = out_of_quota
    play_night()
    call_command("night", stdout=(said := StringIO()))
    assert "The night goes on then." in said.getvalue()
    assert (len(gemini.requests), Night.objects.get().is_over) == (1, False)

    gemini.respond = fitting
    with time_machine.travel(paused_until()):
        play_night()
    assert [match.status for match in Match.objects.order_by("pk")] == ["void", "finished"]
    assert Recap.objects.exists()


@pytest.mark.usefixtures("at_night")
def test_a_night_that_meets_the_next_days_quota_too_ends_and_its_recap_says_so(
    db, gemini, mailoutbox
):
    coach = sleeper("Wren").owner
    gemini.respond = out_of_quota
    play_night()
    with time_machine.travel(paused_until() + timedelta(hours=1)):
        play_night()
        send_due_recaps(at_any_hour=True)
        page = client_of(coach).get(Recap.objects.get().get_absolute_url())

    for shown in (text_of(page), mailoutbox[0].body):
        assert "was used up, so 2 matches were void. Nothing was charged for them." in shown
        assert "One thing to try" not in shown


def test_the_check_of_a_save_may_take_all_of_the_models_timeout(owner, gemini, settings):
    settings.ENGINE, gemini.respond = replace(settings.ENGINE, timeout=300), judging()
    save(owner, persona="Brisk.")
    # This client tells the server how long it will wait.
    assert gemini.requests[0].headers["x-server-timeout"] == "300"


@pytest.mark.django_db(transaction=True)
def test_a_draft_that_a_slow_model_is_checking_is_not_sent_again(agent, owner, gemini):
    gemini.respond = lambda _: failure(503)
    save(owner, persona="Brisk.")
    asked, may_answer = Event(), Event()

    def slowly(request):
        if not asked.is_set():
            asked.set()
            may_answer.wait(30)
        return judging()(request)

    gemini.respond, gemini.requests = slowly, []
    with ThreadPoolExecutor(1) as pool:
        first_round = pool.submit(check_waiting_drafts)
        asked.wait(30)
        check_waiting_drafts()
        may_answer.set()
        first_round.result()
        pool.submit(connections.close_all)
    assert (len(gemini.requests), agent.drafts.count()) == (1, 0)
