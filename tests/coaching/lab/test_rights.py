import pytest

from coaching.models import Job, KeptPosition, TrialPair
from matches.models import Match
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    keep,
    played,
    saved,
    start_test,
    start_trial,
    work,
)


@pytest.fixture
def trial(agent, owner):
    """A running trial, beside one of each other thing that the lab stores."""
    match = played(agent)
    keep(owner, match)
    work(start_test(agent), deliveries=2)
    return work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS)))


def delete_account(client):
    assert client.post("/account/delete/", {"sure": "on"}).url == "/"


def test_the_download_holds_the_coachs_own_lab_work(trial, owner, other_coach):
    data = owner.get("/account/data.json").json()

    assert [job["kind"] for job in data["lab"]] == ["trial", "matches"]
    assert len(data["lab"][0]["pairs"]) == 1
    assert len(data["kept_drills"]) == 1
    assert len(data["matches"]) == Match.objects.count() > 2
    theirs = other_coach.get("/account/data.json").json()
    assert theirs["lab"] == theirs["kept_drills"] == theirs["matches"] == []


def test_deleting_an_account_deletes_all_its_lab_work(trial, owner):
    delete_account(owner)

    assert [each.objects.count() for each in (Job, TrialPair, KeptPosition)] == [0, 0, 0]
    assert [match.kind for match in Match.objects.all()] == ["play"]
