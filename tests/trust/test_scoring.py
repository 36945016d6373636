"""Encounters and their points. Every number is worked out from the rules, not by the code."""

import pytest

from tests.trust.table import aim, before_round, first_round, last, play

# What each side gets at ×1, ×1.5, ×2 and ×3.
FIVES = [5, 7, 10, 15]
ROWS = [
    *(("delay", other, FIVES, FIVES) for other in ("delay", "attack", "betray", "cooperate")),
    ("attack", "attack", FIVES, FIVES),
    ("attack", "cooperate", [40, 60, 80, 120], [-15, -22, -30, -45]),
    ("attack", "betray", [40, 60, 80, 120], [-15, -22, -30, -45]),
    ("betray", "betray", [10, 15, 20, 30], [10, 15, 20, 30]),
    ("betray", "cooperate", [50, 75, 100, 150], [-10, -15, -20, -30]),
    ("cooperate", "cooperate", [25, 37, 50, 75], [25, 37, 50, 75]),
]
ONE_A_PHASE = [before_round(number) for number in (3, 4, 9, 10)]


def changes(position):
    return last(position, "scored")["changes"]


@pytest.mark.parametrize(("one", "other", "one_gets", "other_gets"), ROWS)
def test_each_row_pays_its_amounts_times_the_phase_cut_toward_zero(
    one, other, one_gets, other_gets
):
    moves = {0: aim(one, 1), 1: aim(other, 0), 2: aim(other, 3), 3: aim(one, 2)}
    for position, a, b in zip(ONE_A_PHASE, one_gets, other_gets, strict=True):
        assert changes(play(position, moves))[:4] == [a, b, b, a]


def test_players_who_target_each_other_have_one_encounter():
    assert last(play(first_round(), {0: aim("betray", 1)}), "scored")["encounters"] == [
        {"seats": [0, 1], "intents": ["betray", "cooperate"], "points": [50, -10]},
        {"seats": [2, 3], "intents": ["cooperate", "cooperate"], "points": [25, 25]},
        {"seats": [4, 5], "intents": ["cooperate", "cooperate"], "points": [25, 25]},
    ]


def test_an_intent_counts_against_everyone_who_targets_the_player():
    assert changes(play(first_round(), {0: aim("betray", 2)})) == [100, 0, 15, 25, 25, 25]


def test_each_amount_is_cut_before_they_are_added():
    assert changes(play(before_round(4), {0: aim("cooperate", 2)}))[0] == 37 + 37


def test_a_score_is_raised_to_zero_only_after_the_whole_round_is_added():
    mugged = play(first_round(), {0: aim("attack", 2), 4: aim("attack", 3), 5: aim("attack", 3)})
    assert last(mugged, "scored")["scores"][2:4] == [10, 0]


def test_a_timeout_meets_nobody_but_is_a_delay_for_whoever_targets_it():
    position = play(first_round(), {0: None, 1: aim("attack", 0), 2: None, 3: aim("delay", 0)})
    assert changes(position) == [10, 5, 0, 5, 25, 25]
