from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

import pytest

from competitions.tournaments.draw.design import Design, Ranking, System, systems_for
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.lessons import findings, highlights
from competitions.tournaments.draw.pairing import draw_round
from competitions.tournaments.draw.standings import Standing, standings
from referee.catalog import GAME_KEYS, load_game
from referee.chance import Chance
from referee.tendencies import Tendency
from referee.views import of_kind

DEAL, MOLE = load_game("deal"), load_game("mole")


def lowest_wins(fixture):
    best = min(fixture.seated.values())
    return tuple(float(each == best) for each in fixture.entrants)


def played(design, decide=lowest_wins, out=()):
    fixtures = []
    for number in range(1, design.last_round + 1):
        drawn = draw_round(design, number, fixtures, out)
        assert out or len(drawn) == design.matches_in(number)
        fixtures += [replace(each, aims=decide(each)) for each in drawn]
    return fixtures


def order(design, fixtures, out=()):
    return [row.number for row in standings(design, fixtures, out)]


def meetings(fixtures):
    tables = {(each.round, each.table): sorted(each.seated.values()) for each in fixtures}
    return Counter(pair for table in tables.values() for pair in combinations(table, 2))


@pytest.mark.parametrize("entrants", [2, 3, 7, 30])
def test_in_a_round_robin_each_pair_plays_the_rounds_setup_from_both_sides(entrants):
    design = Design(DEAL, System.ROUND_ROBIN, entrants, 1)
    fixtures = played(design)
    seeds = {each.entrants: each.seed for each in fixtures}
    for a, b in combinations([*range(entrants), *[None] * (entrants % 2)], 2):
        assert seeds[a, b] == seeds[b, a]
    assert len(seeds) == len(fixtures) == design.matches()
    assert len({(each.round, each.seed) for each in fixtures}) == design.rounds
    assert len(set(seeds.values())) == design.rounds
    assert order(design, fixtures) == list(range(entrants))


@pytest.mark.parametrize("roles", [(0, 1), (0, 1, 1, 0, 0, 1), (0, 1, 0, 0, 0, 1, 0), (1, 1, 1)])
def test_with_fixed_roles_each_meets_all_of_the_other_role_and_the_house_makes_up_numbers(roles):
    design = Design(DEAL, System.ROUND_ROBIN, len(roles), 1, roles=roles)
    fixtures = played(design)
    assert all(roles[n] == seat for each in fixtures for seat, n in each.seated.items())
    assert meetings(fixtures) == {
        (a, b): 1 for a, b in combinations(range(len(roles)), 2) if roles[a] != roles[b]
    }
    assert {row.played for row in standings(design, fixtures, ())} == {design.rounds}


def test_thirty_entrants_make_870_matches():
    assert Design(DEAL, System.ROUND_ROBIN, 30, 1).matches() == 870


def test_the_same_house_agent_meets_everyone_in_an_odd_field():
    fixtures = played(Design(DEAL, System.ROUND_ROBIN, 5, 1))
    assert len({name for each in fixtures for name in each.house(DEAL).values()}) == 1


def test_a_swiss_pairs_like_scores_without_a_rematch():
    design = Design(DEAL, System.SWISS, 17, 1)
    fixtures = played(design)
    assert set(meetings(fixtures).values()) == {1}
    assert max(Counter(f.entrants[1] for f in fixtures if f.entrants[0] is None).values()) == 1
    scores = {row.number: row.score for row in standings(design, fixtures[:18], ())}
    second = [each.seated.values() for each in fixtures if each.round == 2]
    assert sum(len({scores[number] for number in pair}) > 1 for pair in second) <= 2
    assert order(design, fixtures)[0] == 0


def by_luck(fixture):
    return Chance(fixture.seed).pick([(1, 0), (0, 1), (0.5, 0.5)], *fixture.entrants)


@pytest.mark.parametrize("entrants", range(3, 13))
def test_a_swiss_has_no_rematch_while_there_are_as_many_opponents_as_rounds(entrants):
    opponents = entrants + entrants % 2 - 1
    for seed in range(20):
        design = Design(DEAL, System.SWISS, entrants, seed, max(opponents - seed % 3, 1))
        fixtures = played(design, by_luck)
        assert len({each.entrants for each in fixtures}) == len(fixtures)


def has_draw_without_rematch(players, unmet, rounds, waiting=()):
    """By trying every draw."""
    if not waiting:
        return not rounds or has_draw_without_rematch(players, unmet, rounds - 1, players)
    first, *rest = waiting
    return any(
        has_draw_without_rematch(
            players, unmet - {(first, other)}, rounds, [n for n in rest if n != other]
        )
        for other in rest
        if (first, other) in unmet
    )


def test_a_swiss_under_way_avoids_rematches_exactly_when_some_draw_does():
    outcomes = Counter()
    for seed in range(120):
        luck, size = Chance(seed), (6, 8, 10)[seed % 3]
        out = luck.shuffled(range(size))[: 2 * luck.below(2, "leavers")]
        players = [each for each in range(size) if each not in out]
        begun = 1 + luck.below(len(players) - 2, "begun")
        # Rounds that were drawn with no thought for the later ones.
        fixtures = played(Design(DEAL, System.SWISS, size, seed, begun), by_luck)
        design = Design(DEAL, System.SWISS, size, seed, len(players) - 1)
        before = meetings(fixtures)
        unmet = set(combinations(players, 2)) - before.keys()
        for number in range(begun + 1, design.rounds + 1):
            drawn = draw_round(design, number, fixtures, out)
            assert sorted(each.entrants[0] for each in drawn) == players
            fixtures += [replace(each, aims=by_luck(each)) for each in drawn]
        is_possible = has_draw_without_rematch(players, unmet, design.rounds - begun)
        assert (set(meetings(fixtures).values()) == {1}) == is_possible
        outcomes[is_possible] += 1
    assert outcomes[True] > outcomes[False] > 0


def test_a_swiss_with_more_rounds_than_opponents_repeats_them_evenly():
    assert set(meetings(played(Design(DEAL, System.SWISS, 4, 1, 9))).values()) == {3}


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_entrant_at_a_table_has_the_same_roles_and_as_many_matches(key):
    game = load_game(key)
    design = Design(game, systems_for(game)[-1], 8, 3, asked_rounds=1)
    roles, matches = defaultdict(lambda: defaultdict(Counter)), Counter()
    for fixture in played(design):
        matches.update(fixture.seated.values())
        for event in of_kind(fixture.opening(design).events, "role"):
            if event["holder"] in fixture.seated:
                roles[fixture.table][fixture.seated[event["holder"]]][event["role"]] += 1
    assert matches == dict.fromkeys(range(8), design.seats)
    assert bool(roles) == bool(game.roles)
    for table in roles.values():
        first, *others = table.values()
        assert others == [first] * 3


def test_tables_spread_opponents_more_evenly_than_chance():
    design = Design(MOLE, System.TABLES, 30, 1, asked_rounds=4)
    balanced = meetings(played(design))
    by_chance = meetings([f for n in range(1, 5) for f in draw_round(design, n, [])])
    assert max(balanced.values()) == 2 < max(by_chance.values())
    assert len(balanced) > 1.1 * len(by_chance)


def result(winner, loser, points=(), number=1, aims=(1, 0)):
    return Fixture(number, min(winner, loser), 0, (winner, loser), aims, points, steps=4)


def test_an_older_tournament_goes_by_score_then_opposition_then_points_then_lot():
    design = Design(DEAL, System.SWISS, 4, 1, 2, ranking=None)
    assert order(design, [result(0, 1, (1, 0)), result(1, 2, (9, 0))])[:2] == [0, 1]
    assert order(design, [result(0, 1, (5, 2)), result(2, 3, (6, 1))]) == [2, 0, 1, 3]
    assert {order(replace(design, seed=seed), [])[0] for seed in range(20)} == {0, 1, 2, 3}


def test_a_knockout_decides_the_top_places_whatever_the_scores():
    design = Design(DEAL, System.ROUND_ROBIN, 6, 1, asked_finalists=8)

    def upsets_in_the_final(fixture):
        aims = lowest_wins(fixture)
        return aims if fixture.round <= design.rounds else aims[::-1]

    fixtures = played(design, upsets_in_the_final)
    assert list(meetings([each for each in fixtures if each.round > 5])) == [(0, 3), (1, 2), (2, 3)]
    assert order(design, fixtures) == [3, 2, 0, 1, 4, 5]
    assert [design.round_name(n) for n in (5, 6, 7)] == ["Round 5", "Semi-finals", "Final"]


def test_a_drawn_final_goes_to_the_higher_place():
    design = Design(DEAL, System.ROUND_ROBIN, 4, 1, asked_finalists=2)
    fixtures = played(design, lambda f: lowest_wins(f) if f.round < 4 else (0.5, 0.5))
    assert order(design, fixtures) == [0, 1, 2, 3]


def test_a_larger_game_ends_at_one_table_of_the_best():
    design = Design(MOLE, System.TABLES, 9, 1, 1, asked_finalists=2)
    fixtures = played(design)
    assert set(fixtures[-1].entrants) == set(order(design, fixtures[:-6])[:6])
    assert replace(design, entrants=6).last_round == 1


@pytest.mark.parametrize("system", [System.ROUND_ROBIN, System.SWISS])
def test_one_who_is_out_is_never_seated_and_comes_last(system):
    design = Design(DEAL, system, 4, 1, asked_finalists=4)
    fixtures = played(design, out={0})
    assert not any(0 in each.entrants for each in fixtures)
    assert len({row.played for row in standings(design, fixtures, {0})[:3]}) == 1
    assert order(design, fixtures, {0}) == [1, 2, 3, 0]


def test_the_debrief_tells_a_real_link_from_chance():
    bold, shy, noise = (Tendency(label, "match", "points") for label in ("Bold", "Shy", "Noise"))
    rows = [Standing(n, aims=[1.0] * n + [0.0] * (12 - n)) for n in range(12)]
    told = Counter()
    for luck in map(Chance, range(100)):
        seen = {n: [(bold, n), (shy, -n), (noise, luck.below(9, n))] for n in range(12)}
        found = findings(rows, seen)
        told.update((each.label, each.direction) for each in found)
    assert told["Bold", 1] == told["Shy", -1] == 100
    assert told.total() - 200 == told["Noise", 1] + told["Noise", -1] <= 5
    assert (found[0].top, found[0].bottom) == ("9.5 points", "1.5 points")


def test_the_matches_to_discuss_are_three_different_ones_that_fit_their_titles():
    design = Design(DEAL, System.ROUND_ROBIN, 4, 1, ranking=None)
    top_two, upset, rout = result(0, 1, (6, 5)), result(3, 0, (6, 5)), result(1, 2, (10, 0))
    others = [result(0, 2), result(0, 3), result(0, 2), result(1, 3), result(2, 3), result(2, 3)]
    fixtures = [*others, rout, upset, top_two, result(1, 3)]
    chosen = highlights(standings(design, fixtures, ()), fixtures, "ABCD")
    assert [each.fixture for each in chosen] == [top_two, upset, rout]
    assert chosen[1].why.startswith("D beat A, who finished 3 places higher.")
    shared = standings(replace(design, ranking=Ranking.AIM), fixtures, ())
    assert not any("first and second" in each.why for each in highlights(shared, fixtures, "ABCD"))
