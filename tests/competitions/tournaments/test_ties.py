"""The reason that stands beside equal scores, in a final or in a tournament of an older release."""

from dataclasses import replace

import pytest

from competitions.tournaments.draw.design import Design, System
from competitions.tournaments.draw.standings import standings
from matches.models import Seat
from tests.competitions.tournaments.making import play_out, with_entrants
from tests.competitions.tournaments.test_draw import DEAL, result
from tests.making import page

SWISS = Design(DEAL, System.SWISS, 4, 1, 2, ranking=None)


def reasons(fixtures, design=SWISS):
    return [row.tie_break for row in standings(design, fixtures, ())]


def test_equal_scores_give_the_figure_that_parts_them():
    by_opponents = reasons([result(0, 1, (1, 0)), result(1, 2, (9, 0))])
    assert by_opponents[:2] == ["ahead on opponents’ scores, 1.00 to 0.50", ""]
    by_points = reasons([result(0, 1, (5, 2)), result(2, 3, (6, 2))])
    assert by_points == ["ahead on points, 6 to 5", "", "ahead by lot", ""]


def test_equal_scores_that_the_final_parted_say_so():
    fixtures = [result(0, 1, (5, 2)), result(2, 3, (6, 2)), result(0, 2, (6, 1), number=3)]
    assert reasons(fixtures, replace(SWISS, asked_finalists=2))[0] == "ahead in the final"


def test_one_who_missed_the_final_reads_the_figure_that_kept_it_out():
    league = [result(0, 1, (7, 7)), result(2, 3, (6, 5)), result(1, 3, (1, 1), number=2)]
    league += [result(0, 2, (7, 7), number=2)]
    design = replace(SWISS, asked_finalists=2)
    before = reasons(league, design)
    assert before[1].startswith("ahead on")
    assert reasons([*league, result(0, 2, (9, 1), number=3)], design) == before


def test_nobody_is_ahead_in_a_final_that_is_yet_to_be_played():
    fixtures = [result(0, 1, (5, 2)), result(2, 3, (6, 2))]
    fixtures.append(replace(result(0, 2, (0, 0), number=3), aims=(), points=()))
    assert reasons(fixtures, replace(SWISS, asked_finalists=2))[0] == "ahead on points, 6 to 5"


def test_nobody_is_ahead_before_playing():
    assert reasons([]) == [""] * 4


@pytest.mark.parametrize(("address", "mark"), [("", "Ahead by lot"), ("screen/?turn=1", "*")])
def test_the_standings_show_why_one_of_two_equals_is_first(agent, stranger, address, mark):
    tournament, _ = with_entrants(agent.owner, 2, ranking="")
    play_out(tournament)
    Seat.objects.update(outcome="draw", score=8)
    shown = page(stranger.get(tournament.get_absolute_url() + address))
    rows = shown.select(".places tbody tr, .ranks li")
    assert [mark in row.text for row in rows] == [True, False]


@pytest.mark.parametrize(
    ("extra", "reason"),
    [(0, "Ahead for being listed higher before the final"), (1, "Ahead on points, 18 to 16")],
)
def test_a_tied_knockout_gives_its_reason_beside_the_winner(agent, stranger, extra, reason):
    tournament, (ash, _) = with_entrants(agent.owner, 2, finalists=2, ranking="")
    play_out(tournament)
    final = Seat.objects.filter(match__in_tournament__round=2)
    final.update(outcome="draw", score=8)
    final.filter(agent=ash).update(score=8 + extra)
    winner, loser = page(stranger.get(tournament.get_absolute_url())).select(".ties li")
    assert "Won" in winner.text
    assert reason in winner.text
    assert "Ahead" not in loser.text
