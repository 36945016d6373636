from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone
from starlette.testclient import TestClient

from agents.models import Agent
from coaching.models import Job
from config.asgi import application
from matches.models import Match, Seat
from matches.path import progress_of
from matches.records import record_of
from privacy.deletion import forget_agent
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    keep,
    lab_matches,
    own_steps,
    played,
    saved,
    start_rematches,
    start_test,
    start_trial,
    work,
)


def lab_match_of(agent):
    played(agent)
    return lab_matches(work(start_rematches(agent)))[1]


def test_every_lab_view_is_the_owners_alone(agent, owner, other_coach, stranger):
    match = played(agent)
    keep(owner, match)
    work(start_test(agent), deliveries=2)
    trial = work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS)))
    pages = [
        "/agents/quill/lab/deal/",
        "/agents/quill/practice/deal/",
        "/agents/quill/history/deal/2/test/",
        f"/matches/{match.pk}/moves/{own_steps(match)[0]}/drill/",
        *(job.get_absolute_url() for job in Job.objects.all()),
    ]
    actions = [f"/lab/{trial.pk}/cancel/", f"/lab/{trial.pk}/go-on/", "/agents/quill/play/deal/"]

    for method, urls in (("get", pages), ("post", pages + actions)):
        for url in urls:
            assert getattr(other_coach, method)(url).status_code == 404, url
            assert getattr(stranger, method)(url).url.startswith("/sign-in/"), url
    assert {owner.get(url, follow=True).status_code for url in pages} == {200}
    assert {owner.get(url).status_code for url in actions} == {405}
    assert {owner.post(url).status_code for url in actions} == {302}


def test_a_coach_cannot_reach_anothers_advice_through_their_own_agent(agent, owner, other_coach):
    result = {"old": "", "new": "A private tip."}
    advice = agent.jobs.create(
        game_key="deal", kind="advice", status="done", request={}, result=result
    )

    assert "private tip" not in other_coach.get(f"/agents/rook/coach/deal/?advice={advice.pk}").text


def test_a_lab_match_opens_for_its_owner_alone(agent, owner, visitor):
    url = lab_match_of(agent).get_absolute_url()
    urls = [url, f"{url[:-1]}.json", f"{url}live/"]

    assert {owner.get(each, follow=True).status_code for each in urls} == {200}
    assert {visitor.get(each).status_code for each in [*urls, f"{url}report/"]} == {404}
    # Cards are cached for everyone, so not even the owner gets one.
    assert {client.get(f"{url}card.png").status_code for client in (owner, visitor)} == {404}


@pytest.mark.django_db(transaction=True)
def test_a_lab_match_streams_to_its_owner_alone(agent, owner, other_coach, stranger):
    url = f"{lab_match_of(agent).get_absolute_url()}stream/"

    def status(client):
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        return TestClient(application, cookies=cookies).get(url).status_code

    assert list(map(status, (owner, other_coach, stranger))) == [200, 404, 404]


def test_lab_matches_are_in_no_record_or_list(agent, owner):
    progress = progress_of(agent)

    work(start_trial(saved(agent, FIRM), saved(agent, GENEROUS)), deliveries=2)

    matches = list(Match.objects.all())
    agent.seats.update(outcome="win")
    Seat.objects.exclude(agent=agent).update(outcome="loss", name=progress["deal"].rival)
    house = matches[0].seats.exclude(agent=agent).get().agent
    assert record_of(agent).overall() == record_of(house).overall() == []
    assert progress_of(agent) == progress
    for url in ("/", "/matches/", "/dashboard/", "/agents/quill/", house.get_absolute_url()):
        shown = owner.get(url, follow=True).text
        assert not any(match.get_absolute_url() in shown for match in matches)


def test_the_download_works_while_an_agent_with_tests_is_being_erased(agent, owner):
    keep(owner, lab_match_of(agent))
    work(start_test(agent))

    forget_agent(agent)

    assert owner.get("/account/data.json").json()["lab"] == []


def test_an_upgrade_passes_over_the_lab_work_of_a_half_erased_agent(agent):
    gone = lab_match_of(agent)
    request = {"seat": gone.seats.get(agent=agent).pk, "step": 1, "play_on": False}
    agent.jobs.update(kind="rethink", request=request)
    gone.delete()
    Agent.objects.filter(pk=agent.pk).update(closed_at=timezone.now())

    import_module("coaching.migrations.0013_lab_work_becomes_tests").convert_jobs(apps, None)

    assert not Job.objects.exists()
