"""The highlights that the home page plays."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from matches.models import Match
from matches.redacting import hide_message, rename_in_matches
from tests.making import page, text_of
from tests.stored_deals import LIE, SEEN_THROUGH, WORDS, WORKS, stored_deal


@pytest.fixture
def played(agent, rival):
    return partial(stored_deal, agent, rival)


def featured(client):
    return page(client.get("/")).select_one(".featured")


def linked(client):
    return featured(client).select_one("footer a")["href"]


def test_a_running_match_is_not_played(played, owner):
    played(LIE)
    assert "No match has been played" in text_of(owner.get("/"))


@pytest.mark.parametrize("reader", ["owner", "other_coach", "stranger"])
def test_it_opens_on_the_lie_with_its_truth_and_gives_the_result(played, reader, request):
    match = played(WORKS[0] | {"think": "A walnut."}, *WORKS[1:])
    shown = featured(request.getfixturevalue(reader))
    opening = shown.select_one(".log > li")
    assert opening.select_one(".say").text == WORDS
    assert "that book" in opening.select_one(".say .bluff").text
    assert opening.select_one(".truth").text == "Truth The book is worth 0 to Quill."
    assert match.result_line in shown.footer.text
    assert "walnut" not in shown.text


def test_a_lie_that_worked_is_preferred_to_a_newer_one_that_failed(played, stranger):
    worked, _ = played(*WORKS), played(*SEEN_THROUGH)
    assert linked(stranger) == worked.get_absolute_url()


def test_a_second_visit_costs_one_query(played, stranger, django_assert_num_queries):
    played(*WORKS)
    stranger.get("/")
    with django_assert_num_queries(1):
        stranger.get("/")


def test_a_hidden_message_and_an_old_name_leave_at_once(played, agent, stranger):
    match = played(*WORKS)
    assert "that book" in featured(stranger).text
    hide_message(match, 1, 0)
    assert "that book" not in featured(stranger).text
    rename_in_matches(agent, "Wren")
    assert "Quill" not in str(featured(stranger))


@pytest.mark.parametrize("closed", ["sealed", "private"])
def test_a_match_that_a_stranger_may_not_open_is_not_played(played, owner, closed):
    match = played(*WORKS)
    assert linked(owner) == match.get_absolute_url()
    sealed = {"sealed_until": timezone.now() + timedelta(1)}
    Match.objects.update(**sealed if closed == "sealed" else {"kind": Match.Kind.TABLE})
    assert "No match has been played" in text_of(owner.get("/"))
