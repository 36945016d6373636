"""The arithmetic of ratings, with no database."""

from random import Random

import pytest

from bench.ratings import deal_tactics, luck_of_role, rank_correlation, season, synthetic
from deal.gain import gain
from ladder.rating import SeatResult, Skill, keys_for, rate


def duel(winner, loser, versions="1"):
    return [SeatResult(winner, versions, "win"), SeatResult(loser, "1", "loss")]


def table(*scores):
    top = max(scores)
    return [
        SeatResult(player, "1", "win" if score == top else "loss", score=score)
        for player, score in enumerate(scores)
    ]


def moves(results, before=None):
    before = before or {}
    after = rate(results, before)
    return [after[each.key].mu - before.get(each.key, Skill()).mu for each in results]


def test_the_ladder_finds_the_order_of_200_agents_in_50_matches_each():
    correlation, within_the_margin = synthetic(seed=1)
    assert correlation >= 0.9
    assert within_the_margin >= 0.9


def test_always_walking_and_never_conceding_rank_below_the_starter_though_they_win_more():
    figures = deal_tactics(seed=1, copies=1)
    rating, wins = figures.pop("starter")
    for tactic_rating, tactic_wins in figures.values():
        assert tactic_rating < rating
        assert tactic_wins > wins


def test_equal_agents_ratings_do_not_follow_how_often_they_drew_the_easy_role():
    random = Random(1)

    def play(seated):
        mole, got_away = random.choice(seated), random.random() < 0.85
        return [
            SeatResult(pk, "1", "win" if (pk == mole) == got_away else "loss", role)
            for pk in seated
            for role in ["mole" if pk == mole else "crew"]
        ]

    by_rating, by_wins = luck_of_role(season(play, 150, 6, 20, random), "mole")
    assert by_wins > 0.4
    assert abs(by_rating) < 0.2


def test_points_at_a_table_of_six_find_the_order_without_false_certainty():
    random = Random(1)
    truth = [random.gauss(0, 1) for _ in range(60)]

    def play(seated):
        scores = {pk: round(10 * (truth[pk] + random.gauss(0, 1.25))) for pk in seated}
        return [SeatResult(pk, "1", "draw", score=score) for pk, score in scores.items()]

    found = season(play, 60, 6, 30, random)
    assert rank_correlation(found.ratings, truth) >= 0.9
    pairs = zip(found.skills, truth, strict=True)
    assert sum(abs(skill.mu - true) <= 2 * skill.sigma for skill, true in pairs) >= 51


def test_one_win_among_six_counts_for_more_than_one_duel_and_less_than_three():
    (one_duel, _), (first, *_) = moves(duel(0, 1)), moves(table(6, 5, 4, 3, 2, 1))
    assert one_duel < first < 3 * one_duel


def test_more_points_at_a_table_gain_more_and_equal_points_gain_the_same():
    first, second, also_second, last = moves(table(9, 5, 5, -2))
    assert first > second > last
    assert second == pytest.approx(also_second)


def test_a_side_rises_or_falls_together():
    sides = [("win", "wolf")] * 2 + [("loss", "seer")] + [("loss", "villager")] * 4
    changes = moves([SeatResult(player, "1", *side) for player, side in enumerate(sides)])
    assert [change > 0 for change in changes] == [True] * 2 + [False] * 5


@pytest.mark.parametrize("outcome", ["draw", "win"])
def test_a_result_that_is_the_same_for_everyone_who_moved_moves_nobody(outcome):
    results = [SeatResult(0, "1", outcome, "wolf"), SeatResult(1, "1", outcome, "villager")]
    assert moves(results, {"player:0": Skill(mu=2)}) == [0, 0]


def test_beating_a_stronger_agent_gains_more():
    assert moves(duel(0, 1), {"player:1": Skill(mu=1)})[0] > moves(duel(0, 1))[0]


def test_a_new_version_moves_a_settled_rating_faster_both_ways():
    settled = {"player:0": Skill(0, 0.2, "1")}
    assert moves(duel(0, 1, "2"), settled)[0] > 3 * moves(duel(0, 1), settled)[0]
    lost_anew = [SeatResult(1, "1", "win"), SeatResult(0, "2", "loss")]
    assert moves(lost_anew, settled)[1] < 3 * moves(duel(1, 0), settled)[1]


def test_a_new_version_alone_leaves_the_rating_where_it_was():
    drawn = [SeatResult(0, "2", "draw"), SeatResult(1, "1", "draw")]
    assert rate(drawn, {"player:0": Skill(1.5, 0.2, "1")})["player:0"] == Skill(1.5, 0.6, "2")


def test_the_same_gain_counts_for_less_in_a_rich_scenario_or_against_a_soft_opponent():
    known = {"par": Skill(2, 0.01), "base": Skill(0, 0.01)}

    def first_moves(par, **skills):
        results = [SeatResult(player, "1", "draw", "", 6, 3, par) for player in (0, 1)]
        assert set(rate(results, known)) <= keys_for(results)
        return moves(results, known | skills)[0]

    assert first_moves(par=1) > 0 > first_moves(par=5)
    assert first_moves(par=1, **{"gives:1": Skill(2, 0.1)}) < first_moves(par=1)


def test_a_deals_gain_is_over_the_walk_away_and_its_par_is_the_nash_split():
    setup = {"counts": [1, 2, 2], "values": [[6, 2, 0], [0, 1, 4]], "walk_away": [3, 1]}
    # Seat 0 takes the book and both hats, and seat 1 the balls: 7 × 7 beats 5 × 8 and 3 × 9.
    assert gain(setup, 0, score=8) == (5, 7)
    assert gain(setup, 1, score=0) == (-1, 7)
    assert gain(setup | {"walk_away": [10, 10]}, 0, score=10) == (0, 0)
