"""Figures and shared places, from results whose causes are known."""

from dataclasses import replace
from random import Random

import pytest

from competitions.tournaments.draw.design import Design, Ranking, System
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.lessons import highlights
from competitions.tournaments.draw.pairing import draw_round
from competitions.tournaments.draw.standings import standings
from referee.catalog import load_game
from tests.competitions.tournaments.test_draw import DEAL, played

CASE = load_game("case")
JOB = CASE.format_named("job-offer").setup
ROLES = Design(CASE, System.SWISS, 24, 1, 8, setup=JOB, roles=(0, 1) * 12)


def by_number(design, fixtures):
    return sorted(standings(design, fixtures, ()), key=lambda row: row.number)


def with_luck(design, strengths, luck):
    def decide(fixture):
        return tuple(0.6 + strengths.get(n, 0) + luck.gauss(0, 0.1) for n in fixture.entrants)

    return by_number(design, played(design, decide))


def test_equals_seldom_stand_apart_while_one_who_is_far_better_mostly_does():
    design = Design(CASE, System.ROUND_ROBIN, 8, 1, setup=JOB)
    events = [with_luck(design, {0: 0.15}, Random(seed)) for seed in range(60)]
    assert sum(len({row.place for row in rows[1:]}) > 1 for rows in events) <= 6
    assert sum(rows[0].place == 1 and not rows[0].is_shared for rows in events) >= 54


def test_one_round_parts_no_two():
    design = Design(DEAL, System.ROUND_ROBIN, 2, 1)
    assert [(row.wins, row.place) for row in by_number(design, played(design))] == [(2, 1), (0, 1)]


def test_each_role_is_placed_by_itself_however_much_easier_it_is():
    rows = standings(ROLES, played(ROLES, lambda fixture: (0.9, 0.6)), ())
    assert [(row.role, row.place, row.written) for row in rows] == [
        *[(0, 1, "80%")] * 12,
        *[(1, 1, "20%")] * 12,
    ]


def test_meeting_a_soft_opponent_lifts_the_mean_far_more_than_the_figure():
    fixtures = played(ROLES, lambda f: (0.6 + 0.4 * (f.entrants[1] in (1, 3)), 0.6))
    rows = by_number(ROLES, fixtures)[::2]
    means, figures = ([getattr(row, name) for row in rows] for name in ("mean", "figure"))
    assert max(figures) - min(figures) < (max(means) - min(means)) / 4


def test_finishing_the_easy_seat_first_is_no_lead():
    design = Design(DEAL, System.SWISS, 4, 1, 2, ranking=Ranking.POINTS)
    first_matches = draw_round(design, 1, [])[::2]
    rows = by_number(design, [replace(f, aims=(1, 0), points=(9, 3)) for f in first_matches])
    assert {row.mean for row in rows} == {9, 3}
    assert {row.figure for row in rows} == {6}


@pytest.mark.parametrize(("ranking", "best"), [("aim", 0), ("points", 2), ("joint_gain", 4)])
def test_the_ranking_decides_who_is_listed_first(ranking, best):
    design = Design(DEAL, System.SWISS, 6, 1, 1, ranking=Ranking(ranking))
    results = {(0, 1): (1, (3, 2)), (2, 3): (0.5, (9, 1)), (4, 5): (0.5, (8, 7))}
    fixtures = [
        Fixture(1, pair[0], 0, pair[::way], (aim, 1 - aim)[::way], points[::way])
        for pair, (aim, points) in results.items()
        for way in (1, -1)
    ]
    assert standings(design, fixtures, ())[0].number == best


def test_points_of_two_roles_are_never_added_or_compared():
    fixtures = [Fixture(1, 0, 0, (0, 1), (0.75, 0.6), (40, 9000))]

    def means(ranking, roles):
        design = Design(CASE, System.SWISS, 2, 1, 1, setup=JOB, ranking=ranking, roles=roles)
        return [row.mean for row in by_number(design, fixtures)]

    assert means(Ranking.JOINT_GAIN, (0, 1)) == pytest.approx([0.7, 0.7])
    assert means(Ranking.POINTS, ()) == pytest.approx([0.5, 0.2])
    assert means(Ranking.POINTS, (0, 1)) == [40, 9000]


def test_a_final_parts_only_those_whom_its_matches_part():
    design = Design(DEAL, System.ROUND_ROBIN, 6, 1, asked_finalists=4)
    fixtures = played(design, lambda f: (0.5, 0.5))
    assert [row.place for row in standings(design, fixtures, ())] == [1, 1, 3, 3, 5, 5]
    fixtures[-1] = replace(fixtures[-1], aims=(1, 0))
    assert [row.place for row in standings(design, fixtures, ())] == [1, 2, 3, 3, 5, 5]


def test_with_no_winner_the_matches_to_discuss_begin_with_the_most_and_the_least_gained():
    fixtures = [
        Fixture(1, n, 0, (0, 1), aims) for n, aims in enumerate([(1, 0), (0.7, 0.7), (1, 0.8)])
    ]
    chosen = highlights(standings(ROLES, fixtures, ()), fixtures, "AB", has_winner=False)
    assert [each.fixture.table for each in chosen] == [2, 0, 1]
