"""What a case reserves and lists, up to the largest that the rules allow."""

from random import Random

import pytest

from bench.tokens import costs
from referee.asks import MOST_LISTED, Counts
from referee.catalog import load_game
from referee.moves import parse
from tests.support.stand_in import CHARACTERS_A_TOKEN

CASE = load_game("case")
LARGEST = {
    "story": "word " * 400,
    "roles": [{"name": name, "brief": "word " * 400} for name in ("Left", "Right")],
    "issues": [
        {
            "name": f"Issue {issue} ".ljust(100, "x"),
            "options": [f"Option {option} ".ljust(100, "x") for option in range(50)],
            "points": [Random(issue + seat).sample(range(-99_999, 0), 50) for seat in (0, 8)],
        }
        for issue in range(8)
    ],
    "walk_away": [-800_000, -800_000],
    "move_limit": 20,
}


@pytest.mark.parametrize("setup", [LARGEST, *(each.setup for each in CASE.formats[1:])])
def test_a_case_reserves_enough_for_its_longest_match_and_not_half_as_much_again(setup):
    game_format = CASE.format_for(setup)
    opening = CASE.opening(1, game_format)

    calls = list(costs(CASE, opening, lambda t: len(t) // CHARACTERS_A_TOKEN, drawn_out=True))

    read, written = game_format.tokens
    assert len(calls) - 1 == game_format.calls
    assert read / 1.5 < sum(call.prompt + call.schema for call in calls) <= read
    assert sum(call.reply for call in calls) <= written


def test_the_largest_case_lists_a_sample_of_its_packages_and_every_other_action():
    ask = CASE.opening(1, CASE.format_for(LARGEST)).asks[0]

    moves = [parse(ask, move) for move in ask.legal_moves()]

    assert 50 < len(moves) < MOST_LISTED
    assert {move.action for move in moves} == set(ask.actions)


def test_the_largest_pile_of_deal_is_listed_whole():
    assert len(list(Counts("keep", (9, 9, 9)).options())) == 1000
