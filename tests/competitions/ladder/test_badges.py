"""Points and badges."""

import pytest

from competitions.ladder.badges import all_badges, badges_of
from competitions.ladder.points import RANKED_POINTS, balance_of
from matches.ending import void
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    saved,
    start_trial,
    work_until_it_rests,
)
from tests.competitions.ladder.making import enter, ranked, settled, start_as
from tests.making import make_agent, page, text_of


def held(agent):
    return {badge.key for badge, is_held in badges_of(agent.owner) if is_held}


def own_seats(agent, kind="play"):
    """Match after match of Deal."""
    for seed in range(60):
        yield settled(start_as(kind, agent, seed=seed)).seats.get(agent=agent)


def test_each_badge_comes_by_its_rule_and_only_once(agent):
    agent.owner.plan.matches_a_day = 100
    expected = set()
    for seat in own_seats(agent):
        won = seat.outcome == "win" and seat.match.agreed
        opponent = seat.match.seats.exclude(pk=seat.pk).get().agent
        rules = {
            "debut": True,
            "win-deal": won,
            "giant": won and opponent.name in ("Corvin", "Vesper"),
        }
        expected |= {key for key, holds in rules.items() if holds and seat.moved}
        assert held(agent) == expected
        if len(expected) == len(rules):
            break
        if won:
            save_texts(agent, {"deal": load_game("deal").house_playbooks["Vesper"]})
    assert len(expected) == 3
    assert balance_of(agent.owner) == 10 + 20 + 50


@pytest.mark.slow
def test_it_worked_is_only_for_a_change_that_a_trial_showed_to_help(agent):
    firm, generous, firm_again = (saved(agent, body) for body in (FIRM, GENEROUS, FIRM))
    work_until_it_rests(start_trial(generous, firm))
    assert any(seat.counts_as == "win" for seat in own_seats(agent))
    assert "coached" not in held(agent)

    work_until_it_rests(start_trial(firm_again, generous))
    settled(start_as("play", agent))

    assert "coached" in held(agent)


def test_a_ranked_match_gives_both_coaches_points_by_its_outcome(agent, rival):
    enter(rival, takes_all_comers=True)
    match = ranked(agent)
    for seat in match.seats.filter(moved=True):
        line = seat.agent.owner.ledger.get(key=f"match:{match.pk}")
        assert line.amount == RANKED_POINTS[seat.counts_as]
        assert "ranked" in held(seat.agent)


def test_a_second_agent_does_not_earn_a_badge_again(agent):
    agent.owner.plan.agents = 2
    agent.owner.plan.save()
    settled(start_as("play", agent))
    first = balance_of(agent.owner)
    settled(start_as("play", make_agent("Sibling", "ann@example.com")))
    assert balance_of(agent.owner) == first > 0


@pytest.mark.parametrize("kind", ["practice", "lab"])
def test_practice_and_the_lab_earn_nothing(agent, kind):
    assert settled(start_as(kind, agent)).is_finished
    assert not agent.owner.ledger.exists()


def test_a_void_match_earns_nothing(agent):
    void(match := start_as("ranked", agent), "The model is down.")
    settled(match)
    assert not agent.owner.ledger.exists()


def test_the_points_page_shows_only_ones_own_points_beside_the_rules(
    agent, owner, other_coach, stranger
):
    settled(start_as("play", agent))
    own = owner.get("/points/")
    assert all(badge.rule in text_of(own) for badge in all_badges())
    assert page(own).h1.text == f"{balance_of(agent.owner)} points"
    assert len(page(own).select(".badge.held")) == len(held(agent)) > 0
    assert page(other_coach.get("/points/")).h1.text == "0 points"
    assert stranger.get("/points/").url.startswith("/sign-in/")
