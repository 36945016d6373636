"""What the busiest pages ask of the database, and that what they keep does not go stale."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from calls.budget import add_spend
from calls.costs import Cost
from calls.models import Lane
from matches.models import Match
from tests.competitions.ladder.making import settled, start_as
from tests.making import page, play


@pytest.mark.parametrize(
    ("who", "address", "first", "later"),
    [
        ("owner", "/dashboard/", 23, 12),
        ("owner", "/agents/quill/", 12, 9),
        ("other_coach", "/agents/quill/", 16, 13),
        ("owner", "/matches/{}/", 26, 17),
        ("other_coach", "/matches/{}/", 8, 8),
        ("stranger", "/matches/{}/", 5, 5),
    ],
)
def test_a_page_makes_this_many_queries_on_a_site_with_a_model(
    request, gemini, agent, who, address, first, later, django_assert_num_queries
):
    match = settled(start_as("ranked", agent))
    client = request.getfixturevalue(who)

    for count in (first, later):
        with django_assert_num_queries(count):
            assert client.get(address.format(match.pk)).status_code == 200


def test_a_rating_chart_follows_each_match_at_once(agent, stranger):
    for played in (1, 2):
        settled(start_as("ranked", agent, seed=played))
        chart = page(stranger.get("/agents/quill/")).select_one(".rating-chart")
        assert len(chart.polyline["points"].split()) == played + 1


def test_a_spent_budget_disables_the_buttons_at_once(gemini, settings, owner):
    def enabled():
        return page(owner.get("/dashboard/")).select("form[action*='/play/'] button:enabled")

    assert enabled()
    add_spend(Lane.PLAY, Cost(0, settings.DAILY_BUDGET_USD - 0.0001))
    assert not enabled()


def test_a_queryset_that_is_kept_still_sees_a_seal_run_out(agent, stranger):
    opens = timezone.now() + timedelta(hours=1)
    Match.objects.filter(pk=play(agent).pk).update(sealed_until=opens)

    def shown():
        return page(stranger.get("/agents/quill/")).select(".listing, #record")

    assert not shown()
    with time_machine.travel(opens + timedelta(seconds=1)):
        assert len(shown()) == 2
