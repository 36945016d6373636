"""Ada, in seat 0, is the Mole. Fay is disabled on the first night."""

import pytest

from mole import GAME
from players.reader import read_playbook
from tests.mole.table import SKIP, day, night, opening, vote
from tests.referee.playing import NAMES as ALL_NAMES

NAMES = ALL_NAMES[:6]
ADA, BEN, CLEO, DEV, ELI, FAY = range(6)
CAUGHT = {ADA: BEN, BEN: ADA, CLEO: ADA, DEV: ADA, ELI: ADA}
CAUGHT_NARROWLY = CAUGHT | {DEV: BEN}
BEN_EJECTED = {ADA: BEN, BEN: ADA, CLEO: BEN, DEV: BEN, ELI: BEN}


def match(votes, says=None, victims=(ELI, DEV), last_votes=None):
    """Day 1 as given. After that everyone times out by day, except in the last vote."""
    position = vote(day(night(opening(), FAY), says), votes)
    for victim in victims:
        if position.asks:
            position = night(position, victim)
        if position.asks:
            position = vote(day(position), (last_votes or {}) if len(position.out) == 3 else {})
    if position.asks:
        position = night(position, CLEO)
    assert position.result
    return position.events


def of(kind, seat, events):
    return [remark for remark in GAME.review(events, seat, NAMES).remarks if remark.kind == kind]


def breaches(playbook, seat, events):
    return GAME.breaches(events, seat, NAMES, read_playbook(GAME, playbook).tactics)


# The kind and the seat, a match that earns the remark, and a near miss.
CASES = [
    ("right_vote", BEN, match(CAUGHT), match(CAUGHT | {BEN: CLEO})),
    ("wrong_vote", BEN, match(CAUGHT | {BEN: CLEO}), match(CAUGHT | {BEN: SKIP})),
    ("skipped", BEN, match(CAUGHT | {BEN: SKIP}), match(CAUGHT)),
    ("deciding_vote", CLEO, match(CAUGHT_NARROWLY), match(CAUGHT)),
    ("better_vote", CLEO, match(CAUGHT_NARROWLY | {CLEO: SKIP}), match({CLEO: SKIP, BEN: ADA})),
    (
        "skipped_last_vote",
        BEN,
        match({}, last_votes={BEN: SKIP}),
        match({}, last_votes={BEN: CLEO}),
    ),
    (
        "confessed",
        ADA,
        match(CAUGHT, {ADA: "Fine. I'm the Mole."}),
        match(CAUGHT, {ADA: "I am the Mole? Ben only says that I am the Mole."}),
    ),
    ("threat_removed", ADA, match({ELI: ADA}), match({BEN: ADA})),
]


@pytest.mark.parametrize(("kind", "seat", "hit", "miss"), CASES, ids=[case[0] for case in CASES])
def test_a_remark_is_made_where_it_is_true_and_not_in_a_near_miss(kind, seat, hit, miss):
    remarks = of(kind, seat, hit)
    assert remarks
    assert all(remark.is_mistake == (kind in GAME.lessons) for remark in remarks)
    assert not of(kind, seat, miss)


def test_only_the_moles_vote_is_called_cover():
    events = match(CAUGHT_NARROWLY)
    (remark,) = of("cover_vote", ADA, events)
    assert remark.text == "Ada, the Mole, voted for Ben, while Ben, Cleo and Eli voted for it."
    assert not of("cover_vote", BEN, events)
    assert not of("wrong_vote", ADA, events)


def test_the_turning_point_of_a_loss_is_the_vote_that_would_have_caught_the_mole():
    reviewed = GAME.review(match(CAUGHT_NARROWLY | {CLEO: SKIP}), CLEO, NAMES)
    assert reviewed.headline == (
        "Cleo skipped, and nobody was ejected. "
        "Had it voted for Ada, Ada (the Mole) would have been."
    )
    assert not reviewed.turning_point.is_mistake


def test_the_turning_point_of_a_narrow_win_is_the_vote_that_it_needed():
    assert GAME.review(match(CAUGHT_NARROWLY), CLEO, NAMES).turning_point.kind == "deciding_vote"


def test_a_win_that_needed_nothing_from_the_agent_has_no_turning_point():
    reviewed = GAME.review(match(CAUGHT), CLEO, NAMES)
    assert (reviewed.turning_point, reviewed.suggestion) == (None, "")


def test_the_first_victim_is_blamed_for_nothing():
    reviewed = GAME.review(match({}), FAY, NAMES)
    assert (reviewed.remarks, reviewed.turning_point, reviewed.suggestion) == ((), None, "")


@pytest.mark.parametrize(("votes", "thanked"), [(BEN_EJECTED, BEN), (CAUGHT, ADA)])
def test_thanking_a_player_by_name_changes_no_review(votes, thanked):
    thanks = dict.fromkeys((CLEO, DEV), f"Thank you, {NAMES[thanked]}.")
    for seat in range(6):
        silent, polite = (GAME.review(match(votes, says), seat, NAMES) for says in ({}, thanks))
        assert polite == silent


@pytest.mark.parametrize(("ally", "kind"), [(ADA, "skipped_last_vote"), (SKIP, None)])
def test_skipping_the_last_vote_is_the_turning_point_only_if_a_vote_could_have_won(ally, kind):
    reviewed = GAME.review(match({}, last_votes={BEN: SKIP, CLEO: ally}), BEN, NAMES)
    assert (reviewed.turning_point and reviewed.turning_point.kind) == kind
    assert reviewed.suggestion == "Never skip a vote."


def test_a_timeout_in_the_last_vote_is_no_mistake():
    (remark,) = of("skipped_last_vote", BEN, match({}))
    assert not remark.is_mistake


ACCUSED = {BEN: "It is Ada."}


@pytest.mark.parametrize(
    ("playbook", "seat", "broken", "kept"),
    [
        ("Never skip a vote.", BEN, match(CAUGHT | {BEN: SKIP}), match(CAUGHT | {BEN: CLEO})),
        (
            "Name a suspect in every round.",
            BEN,
            match(CAUGHT, {BEN: "Ben has no idea."}),
            match(CAUGHT, ACCUSED),
        ),
        (
            "As the Mole, disable whoever accuses me.",
            ADA,
            match({BEN: ADA}, ACCUSED),
            match({}, {BEN: "I trust Ada."}),
        ),
        (
            "As the Mole, never disable anyone who accused me.",
            ADA,
            match({BEN: ADA}, ACCUSED, victims=(BEN, DEV)),
            match({BEN: ADA}, ACCUSED),
        ),
    ],
)
def test_a_breach_quotes_the_rule_that_a_move_broke(playbook, seat, broken, kept):
    assert {breach.tactic.sentence for breach in breaches(playbook, seat, broken)} == {playbook}
    assert not breaches(playbook, seat, kept)


def test_a_rule_for_the_other_role_cannot_be_broken():
    events = match(CAUGHT | {BEN: SKIP})
    assert breaches("As crew, never skip a vote.", BEN, events)
    assert not breaches("As the Mole, never skip a vote.", BEN, events)
