import pytest

from coaching.models import Job, KeptDrill, TrialPair
from matches.models import Match
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    keep_drill,
    played,
    run_drills,
    saved,
    start_trial,
    what_now,
    work,
)


@pytest.fixture
def trial(agent, owner):
    """A running trial, beside one of each other thing that the lab stores."""
    match = played(agent)
    keep_drill(owner, match, "My hard one")
    work(what_now(owner, match, play_on=""))
    work(run_drills(owner))
    return work(start_trial(owner, saved(agent, FIRM), saved(agent, GENEROUS)), deliveries=2)


def delete_account(client):
    assert client.post("/account/delete/", {"sure": "on"}).url == "/"


def test_the_download_holds_the_coachs_own_lab_work(trial, owner, other_coach):
    data = owner.get("/account/data.json").json()

    assert [job["kind"] for job in data["lab"]] == ["trial", "drills", "rethink"]
    assert len(data["lab"][0]["pairs"]) == 2
    assert [drill["title"] for drill in data["kept_drills"]] == ["My hard one"]
    assert len(data["matches"]) == Match.objects.count() > 2
    theirs = other_coach.get("/account/data.json").json()
    assert theirs["lab"] == theirs["kept_drills"] == theirs["matches"] == []


def test_deleting_an_account_deletes_all_its_lab_work(trial, owner):
    delete_account(owner)

    assert [each.objects.count() for each in (Job, TrialPair, KeptDrill)] == [0, 0, 0]
    assert [match.kind for match in Match.objects.all()] == ["play"]


def test_an_opponents_deletion_takes_only_the_jobs_that_may_name_it(
    agent, owner, rival, other_coach
):
    shared, apart = played(agent), played(agent)
    shared.seats.filter(number=1).update(agent=rival, name="Rook")
    unrelated = {work(what_now(owner, apart)), work(run_drills(owner))}
    keep_drill(owner, shared)
    work(what_now(owner, shared))
    work(run_drills(owner))

    delete_account(other_coach)

    assert set(Job.objects.all()) == unrelated
    shown = owner.get(work(run_drills(owner)).get_absolute_url()).text
    assert "A hard one" in shown
    assert "Rook" not in shown
