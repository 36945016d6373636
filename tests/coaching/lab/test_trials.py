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
from coaching.lab.change import Side
from coaching.lab.trials import has_improved
from coaching.models import Job
from matches.models import Match
from playbooks.versions import current_versions, save_texts
from players.practice import PracticeEngine
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    GREEDY_LINE,
    allow,
    at_step,
    calls_spent,
    greed_wins,
    played,
    saved,
    start_test,
    start_trial,
    work,
    work_until_it_rests,
)
from tests.making import page, text_of
from tests.pressing import press
from tests.support.stand_in import failure

LAB = "/agents/quill/lab/deal/"


@pytest.fixture
def trial_on_model(model, agent, owner):
    model.respond = greed_wins
    meek = saved(agent, "Be kind.")
    return start_trial(saved(agent, GREEDY_LINE), meek)


@pytest.mark.slow
def test_a_worse_version_is_found_out_and_one_click_keeps_the_winner(agent, owner):
    good = saved(agent, load_game("deal").house_playbooks["Tally"])
    job = work_until_it_rests(start_trial(saved(agent, GENEROUS), good))

    shown = owner.get(job.get_absolute_url())
    assert job.status == "done"
    assert not has_improved(agent)
    assert "Version 3 is worse" in text_of(shown)
    assert "fewer wins in 100 matches" in text_of(shown)
    assert "fewer points a match" in text_of(shown)
    replays = page(shown).select("#trial details a")
    assert len(replays) == 3 * 4
    assert owner.get(replays[0]["href"]).status_code == 200

    owner.post(page(shown).find("button", string="Keep version 2").find_parent("form")["action"])
    assert current_versions(agent)["deal"].body == good.body
    assert "Version 2 is the one that plays now" in text_of(owner.get(job.get_absolute_url()))


def test_a_trial_that_was_started_by_points_goes_on_by_points(agent, owner):
    job = work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS), "points"))

    assert "Judged by points, on 1 pair " in text_of(owner.get(job.get_absolute_url()))


def test_a_trial_stored_without_the_aim_opens_and_goes_on(agent, owner):
    job = work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS), "wins"))
    job.pairs.update(score={"wins": [1, 0], "points": [8, 2], "point_span": 10})

    shown = text_of(owner.post(f"/lab/{work(job).pk}/cancel/", follow=True))

    assert "Judged by wins, on 2 pairs " in shown
    assert "By points" in shown and "By the aim" not in shown


@pytest.mark.parametrize(
    ("status", "heading"), [("done", "No clear difference"), ("cancelled", "No verdict")]
)
def test_a_trial_that_is_over_promises_no_answer(agent, owner, status, heading):
    job = work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS)))
    Job.objects.update(status=status)

    assert page(owner.get(job.get_absolute_url())).select_one(".review h2").text == heading


def test_versions_that_play_alike_are_called_level(agent, owner):
    job = work(start_trial(saved(agent, FIRM), saved(agent, f"{FIRM}\nSmile.")))

    shown = text_of(owner.get(job.get_absolute_url()))
    assert "Version 2 gets about as many wins in 100 matches as version 3." in shown


def test_pairs_are_counted_in_seed_order(agent, owner, game):
    starter = current_versions(agent)[game.key]
    job = work(start_trial(saved(agent, "Do as you like.", game.key), starter), 3)

    a, b = (Side.of(job, side).texts for side in ("new", "old"))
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
    assert "on 1 pair " in shown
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


def test_each_deeper_step_on_a_model_is_a_tap_that_shows_its_cost_first(model, agent, owner):
    model.respond = greed_wins
    moves = played(agent).moves.count()
    job = work(start_test(agent, playbook=GREEDY_LINE), deliveries=2)
    first = owner.get(job.get_absolute_url())

    press(owner, first, f"Play the same matches again (about {2 * moves} test calls)")
    second = owner.get(work(job).get_absolute_url())
    press(owner, first, "Play the same matches again")
    assert (work(job).kind, job.status) == ("matches", "done")
    assert [chip.text for chip in page(second).select(".sides .chip")] == ["Lost", "Won"]
    assert "likely to take 1 day" in text_of(second)

    calls = calls_per_pair(load_game("deal"))
    press(owner, second, f"Keep going until it is sure (about {calls} test calls a pair)")
    assert not has_improved(agent)
    shown = text_of(owner.get(work_until_it_rests(job).get_absolute_url()))
    assert "Your draft is better" in shown and "The same match again" in shown
    assert has_improved(agent)

    saved(agent, GREEDY_LINE)
    assert "Version 2 is the one that plays now" in text_of(owner.get(job.get_absolute_url()))


def test_a_trial_of_a_persona_gives_each_side_its_own(model, agent):
    save_texts(agent, {"persona": "A gruff sailor."})

    work(at_step(start_test(agent, persona="A meek clerk."), "trial"))

    own = [request.system for request in model.requests if 'You are "Quill"' in request.user]
    assert {("sailor" in each, "clerk" in each) for each in own} == {(True, False), (False, True)}


def test_a_stopped_trial_goes_on_from_its_last_pair(agent, owner):
    job = work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS)))
    stopped = press(owner, owner.get(job.get_absolute_url()), "Stop")

    press(owner, stopped, "Keep going")

    assert work(job).pairs.count() == 2
