import pytest

from murder import GAME
from players.reader import read_playbook
from tests.murder.table import PASS, at, cycle, discuss, eject, opening, vote
from tests.referee.playing import names_at

FINDS = {1: [at("investigate", 0)]}


def review(end, seat):
    return GAME.review(end.events, seat, names_at(end))


def mistakes(end, seat):
    return [remark.kind for remark in review(end, seat).remarks if remark.is_mistake]


def test_passing_twice_is_a_mistake_and_timing_out_twice_is_not():
    end = eject(discuss(opening("MDCC"), {2: [PASS, PASS], 3: [None, None]}), 0)
    assert (mistakes(end, 2), mistakes(end, 3)) == (["costly_pass"], [])
    assert review(end, 2).suggestion == "Never pass."
    assert review(end, 2).headline.startswith("Cleo finished 5 points behind Ben. Cleo passed")


def test_a_detective_that_never_investigates_is_told_so():
    assert mistakes(eject(discuss(opening("MDCC")), 0), 1) == ["never_investigated"]


@pytest.mark.parametrize(("investigated", "voted"), [(0, 2), (2, 2)])
def test_voting_against_its_own_finding_is_the_turning_point(investigated, voted):
    position = discuss(opening("MDCCC"), {1: [at("investigate", investigated)]})
    point = review(vote(position, {1: voted, 2: 0, 3: 0, 4: 0}), 1).turning_point
    assert (point.kind, point.is_mistake) == ("ignored_finding", True)


def test_a_vote_cast_to_stay_alive_is_no_mistake():
    position = cycle(opening("MDCCC"), FINDS, {0: 1, 2: 1, 3: 2, 1: 2})
    assert mistakes(eject(discuss(position), 0), 1) == []


def test_a_wrong_guess_is_no_mistake():
    end = vote(discuss(opening("MDCCC")), {4: 2, 1: 0, 2: 0, 3: 0})
    assert [(r.kind, r.is_mistake) for r in review(end, 4).remarks] == [("wrong_vote", False)]


def test_a_win_turns_on_the_round_that_made_the_lead():
    position = eject(discuss(opening("MCDCC", "MDCCC")), 0)
    point = review(eject(discuss(position, FINDS), 0), 1).turning_point
    assert point.text == "In round 2, Ben investigated Ada, who was a murderer."


def test_a_stopped_murder_is_noted_for_both_sides():
    end = eject(discuss(cycle(opening("MDCCC"), targets={0: 2, 1: 2})), 0)
    assert "foiled" in {remark.kind for remark in review(end, 0).remarks}
    assert review(end, 1).turning_point.kind == "saved"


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
