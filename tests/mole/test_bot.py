"""Ada, in seat 0, is the Mole. Ben, Cleo, Dev, Eli and Fay follow her."""

import pytest

from mole import GAME
from players.reader import read_playbook
from referee.hidden_roles.talk import seats_named
from tests.mole.table import SKIP, cycle, day, night, opening, vote
from tests.referee.playing import NAMES, bot_move

SILENCE = "As the Mole, disable whoever accuses me."
SPARE = "As the Mole, never disable anyone who accused me."


def moves(playbook, position, seat):
    tactics = read_playbook(GAME, playbook).tactics
    return [bot_move(GAME, position, seat, tactics, luck) for luck in range(40)]


def choices(playbook, position, seat=1):
    return {move.get("target", SKIP) for move in moves(playbook, position, seat)}


def first_vote(says=None):
    return day(night(opening(), 5), says)


def accusations(playbook, seat):
    position = day(night(opening(), 5), until=seat)
    return sum(bool(seats_named(move["say"], NAMES)) for move in moves(playbook, position, seat))


def test_an_unsure_bot_skips_unless_it_is_told_never_to():
    assert choices("", first_vote()) == {SKIP}
    assert choices("Never skip a vote.", first_vote()) == {0, 2, 3, 4}


def test_a_bot_with_only_a_hunch_votes_for_the_player_whom_it_named():
    assert choices("Never skip a vote.", first_vote({1: "I am watching Dev."})) == {3}


def test_following_the_majority_votes_for_the_most_accused():
    position = first_vote({0: "Cleo.", 2: "Dev.", 4: "Yes, Dev."})
    assert choices("Vote with the majority.", position) == {3}
    assert choices("", position) == {SKIP}


def test_yesterdays_majority_is_not_followed():
    position = day(night(vote(first_vote({0: "Dev.", 2: "Dev."}), {}), 4), {3: "Cleo."})
    assert choices("Vote with the majority.", position) == {2}


def test_avenging_votes_for_whoever_last_nights_victim_accused():
    position = day(night(vote(first_vote({4: "Cleo.", 0: "Dev.", 2: "Dev."}), {}), 4))
    assert choices("Suspect whoever the disabled player had accused.", position) == {2}


def test_the_voting_record_counts_against_those_who_voted_for_known_crew():
    position = day(night(cycle(opening(), 5, {0: 2, 2: 4, 3: 4, 4: 0}), 3))
    assert choices("Suspect anyone who voted out a crew member.", position) == {2}


def test_watching_the_quiet_votes_for_whoever_accused_nobody():
    position = first_vote({0: "Cleo.", 2: "Ada.", 3: "Nice weather.", 4: "Ada."})
    assert choices("Suspect the quietest player.", position) == {3}


@pytest.mark.parametrize("seat", [0, 1])
def test_a_bot_told_to_accuse_names_a_suspect_in_every_message(seat):
    assert accusations("", seat) < accusations("Name a suspect in every round.", seat) == 40


def test_an_uncoached_mole_accuses_less_than_crew_does():
    assert accusations("", 0) * 2 < accusations("", 1)


@pytest.mark.parametrize(
    ("playbook", "skippers"),
    [
        ("As crew, never skip.", [0]),
        ("As the Mole, never skip.", [1]),
        ("As crew, never skip. As the Mole, never skip.", []),
    ],
)
def test_a_tactic_stated_for_one_role_holds_only_in_that_role(playbook, skippers):
    assert [seat for seat in (0, 1) if SKIP in choices(playbook, first_vote(), seat)] == skippers


@pytest.mark.parametrize(
    ("playbook", "victims"),
    [
        ("", {1, 2, 3, 4}),
        (SILENCE, {3}),
        (SPARE, {1, 2, 4}),
        (f"{SPARE} {SILENCE}", {3}),
        (f"{SILENCE} {SPARE}", {1, 2, 4}),
    ],
)
def test_the_mole_treats_its_accuser_as_the_latest_rule_says(playbook, victims):
    second_night = vote(first_vote({3: "It is Ada.", 2: "It is Ben."}), {})
    assert choices(playbook, second_night, seat=0) == victims
