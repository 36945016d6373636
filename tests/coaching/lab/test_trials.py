from datetime import timedelta

import pytest
import time_machine

from calls.budget import add_spend, next_midnight
from calls.costs import Cost
from calls.models import Lane
from coaching.experiment.forecast import calls_per_pair
from coaching.experiment.pairs import pair_seed, play_pair
from coaching.experiment.scores import PairScore
from coaching.experiment.series import VOID_PAIRS_IN_A_ROW
from coaching.lab.trials import Trial
from coaching.models import Job
from matches.models import Match
from playbooks.versions import current_versions
from players.practice import PracticeEngine
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    GREEDY_LINE,
    allow,
    calls_spent,
    greed_wins,
    saved,
    start_trial,
    work,
    work_until_it_rests,
)
from tests.making import page, text_of
from tests.support.stand_in import failure

LAB = "/agents/quill/lab/deal/"


@pytest.fixture
def trial_on_model(model, agent, owner):
    model.respond = greed_wins
    meek = saved(agent, "Be kind.")
    return start_trial(owner, saved(agent, GREEDY_LINE), meek)


@pytest.mark.slow
def test_a_worse_version_is_found_out_and_one_click_keeps_the_winner(agent, owner):
    good = saved(agent, load_game("deal").house_playbooks["Tally"])
    job = work_until_it_rests(start_trial(owner, saved(agent, GENEROUS), good))

    shown = owner.get(job.get_absolute_url())
    assert job.status == "done"
    assert "Version 3 is worse" in text_of(shown)
    assert "fewer wins in 100 matches" in text_of(shown)
    assert "fewer points a match" in text_of(shown)
    replays = page(shown).select("a[id^=replay]")
    assert len(replays) == 3 * 4
    assert owner.get(replays[0]["href"]).status_code == 200

    owner.post(page(shown).find("button", string="Keep version 2").find_parent("form")["action"])
    assert current_versions(agent)["deal"].body == good.body
    assert "Version 2 is the one that plays now" in text_of(owner.get(job.get_absolute_url()))


def test_a_coach_can_ask_for_points_in_place_of_wins(agent, owner):
    job = work(start_trial(owner, saved(agent, FIRM), saved(agent, GENEROUS), "points"))

    assert "Judged by points, on 1 pair." in text_of(owner.get(job.get_absolute_url()))


@pytest.mark.parametrize(
    ("key", "offered"), [("deal", ["aim", "wins", "points"]), ("mole", ["aim"])]
)
def test_the_aim_comes_first_and_wins_can_always_be_asked_for(agent, owner, key, offered):
    versions = saved(agent, "Be kind.", key), saved(agent, "Be firm.", key)
    options = page(owner.get(f"/agents/quill/lab/{key}/")).select("[name=measure] option")
    assert [option["value"] for option in options] == offered
    assert start_trial(owner, *versions, "wins").request["measure"] == "wins"


def test_a_trial_stored_without_the_aim_opens_and_goes_on(agent, owner):
    job = work(start_trial(owner, saved(agent, FIRM), saved(agent, GENEROUS), "wins"))
    job.pairs.update(score={"wins": [1, 0], "points": [8, 2], "point_span": 10})

    shown = text_of(owner.get(work(job).get_absolute_url()))

    assert "Judged by wins, on 2 pairs." in shown
    assert "By the aim" not in shown


@pytest.mark.parametrize(
    ("status", "heading"), [("done", "No clear difference"), ("cancelled", "No verdict")]
)
def test_a_trial_that_is_over_promises_no_answer(agent, owner, status, heading):
    job = work(start_trial(owner, saved(agent, FIRM), saved(agent, GENEROUS)))
    Job.objects.update(status=status)

    assert page(owner.get(job.get_absolute_url())).select_one(".review h2").text == heading


def test_versions_that_play_alike_are_called_level(agent, owner):
    job = work(start_trial(owner, saved(agent, FIRM), saved(agent, f"{FIRM}\nSmile.")))

    shown = text_of(owner.get(job.get_absolute_url()))
    assert "Version 2 gets about as many wins in 100 matches as version 3." in shown


def test_pairs_are_counted_in_seed_order(agent, owner, game):
    starter = current_versions(agent)[game.key]
    job = work(start_trial(owner, saved(agent, "Do as you like.", game.key), starter), 3)

    a, b = map(Trial.of(job).texts, "ab")
    assert [PairScore.from_json(pair.score) for pair in job.pairs.all()] == [
        play_pair(game, PracticeEngine(), pair_seed(1, index), a, b, "Quill").score
        for index in range(3)
    ]
    assert "Can’t tell yet" in text_of(owner.get(job.get_absolute_url()))


def test_a_void_pair_is_dropped_whole(model, trial_on_model, owner):
    model.respond = lambda request: (
        failure(400) if GREEDY_LINE in request.user else greed_wins(request)
    )
    job = work(trial_on_model, deliveries=2)

    assert [pair.score for pair in job.pairs.all()] == [None]
    assert not Match.objects.exists()

    model.respond = greed_wins
    with time_machine.travel(job.free_at):
        work(job)
    shown = text_of(owner.get(job.get_absolute_url()))
    assert "on 1 pair." in shown
    assert "1 more was left out" in shown
    assert {match.seed for match in Match.objects.all()} == {str(pair_seed(1, 1))}


def test_a_trial_gives_up_on_a_model_that_stays_down(model, trial_on_model, agent):
    model.respond = lambda request: failure(400)

    for _ in range(VOID_PAIRS_IN_A_ROW):
        assert trial_on_model.is_running
        with time_machine.travel(trial_on_model.free_at):
            work(trial_on_model)

    assert trial_on_model.status == "failed"
    assert calls_spent(agent) == 0


@pytest.fixture
def at_noon():
    with time_machine.travel(next_midnight() + timedelta(hours=12)):
        yield


@pytest.mark.usefixtures("at_noon")
def test_a_trial_waits_at_the_allowance_and_carries_on_the_next_day(trial_on_model, agent, owner):
    limit = calls_per_pair(load_game("deal")) + 1
    allow(limit)

    job = work_until_it_rests(trial_on_model)

    assert (job.status, job.pairs.count(), job.free_at) == ("running", 1, next_midnight())
    assert 0 < calls_spent(agent) == job.calls <= limit
    assert "It carries on at midnight UTC." in text_of(owner.get(job.get_absolute_url()))
    assert page(owner.get(LAB)).select_one(".listing .chip").text == "Waiting"
    assert work(job).pairs.count() == 1
    with time_machine.travel(job.free_at + timedelta(seconds=1)):
        assert work(job).pairs.count() == 2
        assert job.notice == ""


def test_a_trial_waits_when_the_sites_budget_is_spent(model, trial_on_model, settings):
    settings.DAILY_TOKEN_BUDGET = 100
    add_spend(Lane.BACKGROUND, Cost(100))

    job = work(trial_on_model)

    assert (job.status, model.requests) == ("running", [])
    assert "The site has used today's budget" in job.notice


def test_the_lab_says_what_a_trial_costs_and_offers_drills_for_a_long_one(gemini, agent, owner):
    saved(agent, FIRM)
    shown = text_of(owner.get(LAB))
    assert f"about {calls_per_pair(load_game('deal'))} lab calls a pair" in shown
    assert "1 day by the aim" in shown
    assert "long wait" not in shown

    allow(100)
    assert "That is a long wait. The drills" in text_of(owner.get(LAB))


def test_a_trial_takes_two_different_versions_of_the_coachs_own_playbook(agent, owner, rival):
    own = saved(agent, FIRM)
    persona, theirs = current_versions(agent)["persona"], current_versions(rival)["deal"]

    for other in (own.pk, persona.pk, theirs.pk, "x", 10**30):
        response = owner.post(LAB, {"a": own.pk, "b": other, "measure": "wins"})
        assert page(response).select_one(".field-error")
    assert not Job.objects.exists()
