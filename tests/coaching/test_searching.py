"""Whose line search runs when, and what a page that waits for one is told."""

from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.utils import timezone

from coaching.models import LineSearch
from coaching.tasks import search_lines
from competitions.ladder.settling import settle
from matches.models import Match
from playbooks.versions import save_texts
from tests.making import form_data, page, play, start

EAGER = "Open by asking for 2 points."
LATER = LineSearch.DROPPED_AFTER + timedelta(seconds=1)


def open_review(client, match):
    """Returns the address that the replay then polls."""
    return page(client.get(match.get_absolute_url())).select_one("#review")["data-from"]


def due():
    return list(LineSearch.objects.due().values_list("agent__name", "game_key"))


def give_to_another_process(**which):
    until = timezone.now() + timedelta(hours=1)
    LineSearch.objects.filter(**which).update(lease_token=uuid4(), lease_until=until)


@pytest.fixture
def eager(agent):
    save_texts(agent, {"deal": EAGER})
    return play(agent)


def test_a_waiting_page_gets_only_the_time_left_and_then_only_the_review(
    owner, eager, django_assert_max_num_queries
):
    part = open_review(owner, eager)
    with django_assert_max_num_queries(5):
        waiting = owner.get(part)
    assert waiting.status_code == 202
    assert waiting.text == "Looking for a line to try… About 5 seconds left."

    search_lines()

    ready, whole = page(owner.get(part)), page(owner.get(eager.get_absolute_url()))
    assert ready.select_one("#review") == whole.select_one("#review")
    assert ready.select_one("#to-try ins") and not ready.select("#log, [data-pending]")


def test_nobody_else_learns_of_the_search_or_its_line(owner, other_coach, stranger, eager):
    part = open_review(owner, eager)
    before = other_coach.get(part)
    search_lines()
    assert before.status_code == 200 and "line to try" not in before.text
    assert other_coach.get(part).text == before.text
    assert stranger.get(part).status_code == 302


@pytest.mark.parametrize("part", ["review", "result"])
def test_a_running_or_private_match_has_no_parts(agent, owner, other_coach, part):
    private = play(agent)
    Match.objects.update(private_to=agent.owner)
    assert other_coach.get(f"{private.get_absolute_url()}parts/{part}/").status_code == 404
    assert owner.get(f"{start(agent).get_absolute_url()}parts/{part}/").status_code == 404


def test_the_result_waits_for_the_settlement_and_its_buttons_lead_back_to_the_replay(agent, owner):
    match = play(agent)
    Match.objects.update(kind=Match.Kind.RANKED)
    part = page(owner.get(match.get_absolute_url())).select_one("#result")["data-from"]
    assert owner.get(part).status_code == 202
    settle(match.pk)
    ready, whole = owner.get(part), owner.get(match.get_absolute_url())
    assert page(ready).select_one("#result").text == page(whole).select_one("#result").text
    assert form_data(ready, "next")["next"] == match.get_absolute_url()


def test_coaches_take_turns_and_a_newer_request_replaces_that_coachs_older_one(
    agent, owner, rival, other_coach, eager
):
    older, rivals, newer = eager, play(rival), play(agent, "mole")
    part = open_review(owner, older)
    open_review(other_coach, rivals)
    open_review(owner, older)
    assert due() == [("Quill", "deal"), ("Rook", "deal")]

    open_review(owner, newer)
    assert owner.get(part).status_code == 202
    assert due() == [("Rook", "deal"), ("Quill", "mole")]

    open_review(owner, older)
    assert due() == [("Rook", "deal"), ("Quill", "deal")]


def test_a_search_that_nobody_waits_for_is_dropped_until_its_page_asks_again(
    owner, eager, django_capture_on_commit_callbacks
):
    part = open_review(owner, eager)
    with time_machine.travel(timezone.now() + LATER):
        search_lines()
        assert LineSearch.objects.get().result is None
        with django_capture_on_commit_callbacks() as sent:
            owner.get(part)
        assert len(sent) == 1
        search_lines()
        assert owner.get(part).status_code == 200


def test_a_page_that_keeps_asking_keeps_its_search(owner, eager):
    part = open_review(owner, eager)
    with time_machine.travel(timezone.now()) as clock:
        for _ in range(4):
            clock.shift(LATER / 2)
            owner.get(part)
        assert due()


def test_playbooks_with_the_same_tactics_share_one_search(owner, rival, other_coach, eager):
    save_texts(rival, {"deal": f"Think of the sea.\n{EAGER}"})
    parts = {owner: open_review(owner, eager), other_coach: open_review(other_coach, play(rival))}
    give_to_another_process(agent=rival)
    assert due() == []
    LineSearch.objects.update(lease_token=None)

    search_lines()

    lines = {
        page(client.get(part)).select_one("#to-try ins").text for client, part in parts.items()
    }
    assert len(lines) == 1


def test_a_search_is_taken_up_again_once_its_lease_has_run_out(owner, eager):
    open_review(owner, eager)
    give_to_another_process()
    search_lines()
    assert LineSearch.objects.get().is_pending
    LineSearch.objects.update(lease_until=timezone.now() - timedelta(hours=1))
    search_lines()
    assert LineSearch.objects.get().result


def test_the_time_left_counts_those_ahead_until_the_search_has_a_pace_of_its_own(
    owner, rival, other_coach, eager, settings
):
    settings.BOT_PROCESSES = 1
    open_review(other_coach, play(rival))
    part = open_review(owner, eager)
    LineSearch.objects.filter(agent=rival).update(seconds=20)
    assert "About 40 seconds left" in owner.get(part).text
    LineSearch.objects.update(likely_end=timezone.now() + timedelta(minutes=10))
    assert "About 40 seconds left" in owner.get(part).text
    give_to_another_process()
    assert "About 10 minutes left" in owner.get(part).text
