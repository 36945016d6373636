"""The arithmetic of ratings, with no database."""

from random import Random
from statistics import fmean

import pytest

from bench.ratings import luck_of_role, rank_correlation, season, synthetic
from competitions.ladder.rating import keys_for, rate
from competitions.ladder.skills import SeatResult, Skill
from referee.catalog import games_with_winners
from referee.rules import Result


def duel(winner, loser, versions="1"):
    return [SeatResult(winner, versions, "win"), SeatResult(loser, "1", "loss")]


def table(*scores):
    return scored(dict(enumerate(scores)))


def scored(by_player):
    scores = tuple(by_player.values())
    result = Result.by_top_score([n for n, s in enumerate(scores) if s == max(scores)], scores)
    return [
        SeatResult(player, "1", result.outcome(n), score=scores[n], counts_as=result.outcome(n))
        for n, player in enumerate(by_player)
    ]


def no_deal(winner, loser):
    return [
        SeatResult(winner, "1", "win", score=3, counts_as="draw"),
        SeatResult(loser, "1", "loss", score=1, counts_as="loss"),
    ]


def moves(results, before=None):
    before = before or {}
    after = rate(results, before)
    return [after[each.key].mu - before.get(each.key, Skill()).mu for each in results]


@pytest.mark.parametrize("with_scores", [False, True])
def test_the_ladder_finds_the_order_of_200_agents_in_50_matches_each(with_scores):
    correlation, within_the_margin = synthetic(seed=1, scored=with_scores)
    assert correlation >= 0.9
    assert within_the_margin >= 0.9


def any_ending(game, random):
    seats = range(game.seat_count())
    roles = [random.choice(game.roles or [""]) for _ in seats]
    if game.point_span:
        scores = tuple(random.randrange(5) for _ in seats)
        result = Result.by_top_score([n for n in seats if scores[n] == max(scores)], scores)
    else:
        scores, result = (
            [None] * len(seats),
            Result(tuple(random.sample(seats, min(2, len(seats) - 1)))),
        )
    agreed = random.choice([True, False])
    return [
        SeatResult(
            player,
            random.choice("12"),
            result.outcome(n),
            roles[n],
            scores[n],
            counts_as=game.aim.counts_as(result.outcome(n), agreed),
        )
        for n, player in enumerate(random.sample(range(10), len(seats)))
    ]


@pytest.mark.parametrize("game", games_with_winners(), ids=lambda game: game.key)
def test_a_rating_never_moves_against_the_result(game):
    random, changes = Random(game.key), {"win": [], "loss": [], "draw": []}
    for _ in range(300):
        results = any_ending(game, random)
        before = {
            key: Skill(random.gauss(0, 2), random.uniform(0.05, 1), "1")
            for key in sorted(keys_for(results))
        }
        for each, change in zip(results, moves(results, before), strict=True):
            changes[each.outcome].append(change)
    assert max(changes["win"]) > min(changes["win"]) >= 0
    assert min(changes["loss"]) < max(changes["loss"]) <= 0


def test_a_win_with_no_deal_gains_as_a_draw_does_but_never_costs():
    weak, strong = {"player:0": Skill(-1)}, {"player:0": Skill(1)}
    assert moves(no_deal(0, 1), weak)[0] == moves(table(5, 5), weak)[0] > 0
    assert moves(no_deal(0, 1), strong)[0] == 0 > moves(table(5, 5), strong)[0]


def test_agents_that_never_deal_rank_below_those_that_win_as_often_with_deals():
    random, stubborn = Random(1), range(10)

    def play(seated):
        winner, loser = random.sample(seated, 2)
        if winner in stubborn or loser in stubborn:
            return no_deal(winner, loser)
        return scored({winner: 8, loser: 6})

    ratings = season(play, 40, 2, 50, random).ratings
    assert fmean(ratings[:10]) + 0.3 < fmean(ratings[10:])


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


def test_wins_at_a_table_of_six_find_the_order_without_false_certainty():
    random = Random(1)
    truth = [random.gauss(0, 1) for _ in range(60)]

    def play(seated):
        return scored({pk: round(100 * (truth[pk] + random.gauss(0, 1.25))) for pk in seated})

    found = season(play, 60, 6, 80, random)
    assert rank_correlation(found.ratings, truth) >= 0.9
    pairs = zip(found.skills, truth, strict=True)
    assert sum(abs(skill.mu - true) <= 2 * skill.sigma for skill, true in pairs) >= 51


def test_one_win_among_six_counts_for_more_than_one_duel_and_less_than_three():
    (one_duel, _), (first, *_) = moves(duel(0, 1)), moves(table(6, 5, 4, 3, 2, 1))
    assert one_duel < first < 3 * one_duel


def test_at_a_table_every_loss_costs_the_same_and_a_shared_top_gains_less_than_a_win():
    first, second, _, last = moves(table(9, 8, 5, -2))
    assert first > moves(table(9, 9, 5, -2))[0] > 0 > second == pytest.approx(last)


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
