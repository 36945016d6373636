import pytest

from murder import GAME
from players.reader import read_playbook
from tests.murder.table import PASS, at, cycle, discuss, eject, opening, vote
from tests.referee.playing import names_at

FINDS = {1: [at("investigate", 0)]}


def review(end, seat):
    return GAME.review(end.events, seat, names_at(end), 0)


@pytest.mark.parametrize(
    ("rule", "action"),
    [
        ("Never skip a vote.", "skipped the vote"),
        ("Never pass.", "passed"),
        ("As the detective, protect myself.", "protected Cleo instead of itself"),
        ("Investigate on my first turn.", "did not investigate on its first turn"),
    ],
)
def test_a_move_against_a_recognised_rule_is_a_breach(rule, action):
    end = eject(discuss(cycle(opening("MDCC"), {1: [PASS]}, targets={1: 2})), 0)
    found = GAME.breaches(end.events, 1, names_at(end), read_playbook(GAME, rule).tactics)
    assert [breach.text for breach in found] == [f"Ben {action}."]


def test_a_detective_that_found_the_murderer_is_told_what_that_earned():
    told = review(eject(discuss(opening("MDCC"), FINDS), 0), 1)
    assert told.better is None
    assert told.happened.text == (
        "Ben (a detective) investigated Ada (a murderer). "
        "That earned it 10 points that Cleo (a citizen) did not get."
    )


def test_a_gap_that_no_one_award_explains_has_no_turning_point():
    told = review(vote(discuss(opening("MDCCC"), FINDS), {1: 0, 2: 0, 3: 0}), 4)
    assert told.happened.event is None
    assert told.why[0].text == (
        "The round gave Ben, and not Eli, 15 for voting for a murderer "
        "and 10 for finding a murderer."
    )


def test_an_ejected_murderer_is_told_of_the_vote():
    told = review(eject(discuss(opening("MDCC")), 0), 0)
    assert told.happened.text == "In vote 1, Ben, Cleo and Dev ejected Ada (a murderer)."


def test_a_long_match_turns_on_the_round_that_made_the_gap():
    position = eject(discuss(opening("MCDCC", "MDCCC")), 0)
    told = review(eject(discuss(position, FINDS), 0), 1)
    assert told.happened.text.startswith("In round 2, Ben (a detective) gained 10 points on Cleo")
