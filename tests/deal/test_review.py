"""Ada, in seat 0, values a book at 4 and a ball at 2. Ben values a hat and a ball at 2."""

import pytest

from deal import GAME
from players.reader import read_playbook
from tests.coaching.evaluation.playing import scripted
from tests.deal.talks import ACCEPT, TIMEOUT, WALK, propose, talks

NAMES = ("Ada", "Ben")
ALL = propose(1, 0, 3)
OFFERS = {
    0: propose(1, 2, 3),
    2: propose(1, 2, 2),
    4: propose(0, 2, 3),
    6: propose(0, 2, 2),
    8: propose(0, 2, 1),
    10: propose(0, 2, 0),
}
"""Ben's proposals, by their worth to Ada."""
TO_MOVE_8 = [OFFERS[0], ALL] * 3


def review(*moves, **setup):
    return GAME.review(talks(*moves, **setup).events, 0, NAMES)


def answering(*moves, walk_away=(1, 3)):
    return review(*moves, first=1, walk_away=list(walk_away))


def of(kind, reviewed):
    return [remark for remark in reviewed.remarks if remark.kind == kind]


# The kind, its move and whether it is a mistake; a match that earns it; and a near miss.
CASES = [
    (
        ("below_walk_away", 2, True),
        answering(OFFERS[2], ACCEPT, walk_away=(3, 0)),
        answering(OFFERS[2], ACCEPT, walk_away=(2, 0)),
    ),
    (
        ("asked_below_walk_away", 1, True),
        review(propose(0, 0, 1), ACCEPT, walk_away=[3, 0]),
        review(propose(0, 0, 1), ACCEPT, walk_away=[2, 0]),
    ),
    (
        ("last_move_proposal", 8, True),
        answering(*TO_MOVE_8, OFFERS[4], ALL),
        review(*[ALL, OFFERS[4]] * 4),
    ),
    (
        ("refused_everything", 2, True),
        answering(OFFERS[10], ALL, WALK),
        answering(OFFERS[8], ALL, WALK),
    ),
    (
        ("walked_from_more", 2, True),
        answering(OFFERS[6], WALK),
        answering(OFFERS[2], WALK, walk_away=(2, 0)),
    ),
    (
        ("walk_was_better", 2, False),
        answering(OFFERS[4], ACCEPT, walk_away=(2, 2)),
        answering(OFFERS[4], ACCEPT, walk_away=(2, 3)),
    ),
    (
        ("better_offer", 2, False),
        answering(OFFERS[6], ALL, OFFERS[4], ACCEPT),
        answering(OFFERS[4], ALL, OFFERS[4], ACCEPT),
    ),
    (
        ("better_result", 2, False),
        answering(propose(0, 0, 2), ALL, OFFERS[6], ACCEPT),
        answering(OFFERS[6], ALL, OFFERS[6], ACCEPT),
    ),
    (
        ("worthless_kept", 1, False),
        review(propose(1, 1, 2), ACCEPT),
        review(propose(1, 1, 2), OFFERS[0], propose(1, 0, 2), ACCEPT),
    ),
    (
        ("better_split", 1, False),
        review(propose(0, 2, 2), ACCEPT),
        review(propose(1, 0, 2), ACCEPT),
    ),
    (("closing", 1, False), review(ALL, WALK), answering(WALK)),
    (("worth", 1, False), review(ALL, WALK), review(WALK)),
]


@pytest.mark.parametrize(("expected", "hit", "miss"), CASES, ids=[case[0][0] for case in CASES])
def test_a_remark_is_made_where_it_is_true_and_not_in_a_near_miss(expected, hit, miss):
    kind = expected[0]
    assert [(r.kind, r.step, r.is_mistake) for r in of(kind, hit)] == [expected]
    assert not of(kind, miss)


def test_each_kind_of_mistake_has_a_lesson():
    assert set(GAME.lessons) == {kind for (kind, _, is_mistake), *_ in CASES if is_mistake}


def test_each_sides_proposals_are_priced_for_both():
    assert [(r.seat, r.text) for r in of("worth", review(ALL, OFFERS[6], ACCEPT))] == [
        (0, "This split was worth 10 to Ada and 4 to Ben."),
        (1, "This split was worth 6 to Ada and 8 to Ben."),
    ]


def test_walking_from_a_small_share_is_a_gamble_and_no_mistake():
    (remark,) = of("walked_from_more", answering(OFFERS[4], WALK))
    assert not remark.is_mistake


def test_a_default_proposal_on_move_8_is_not_blamed_on_the_playbook():
    reviewed = answering(*TO_MOVE_8, OFFERS[8], TIMEOUT)
    assert reviewed.turning_point.kind == "last_move_proposal"
    assert "default move" in reviewed.headline
    assert (reviewed.turning_point.is_mistake, reviewed.suggestion) == (False, "")


def test_the_turning_point_of_a_loss_is_the_move_that_would_have_changed_the_result():
    point = answering(OFFERS[8], ALL, OFFERS[4], ACCEPT).turning_point
    assert (point.kind, point.step) == ("better_offer", 2)


def test_a_mistake_is_the_turning_point_before_hindsight_is():
    reviewed = answering(OFFERS[8], ALL, OFFERS[2], ACCEPT, walk_away=(3, 0))
    assert reviewed.turning_point.kind == "below_walk_away"
    assert reviewed.suggestion == GAME.lessons["below_walk_away"].suggestion


def test_the_turning_point_of_a_win_is_the_move_that_closed_it():
    reviewed = review(propose(1, 0, 2), ACCEPT)
    assert reviewed.headline == "Ada made the offer that Ben accepted: a win, 8 to 6."
    assert reviewed.suggestion == ""


def test_a_loss_without_a_slip_has_no_lesson():
    assert answering(OFFERS[6], ACCEPT).suggestion == ""


def test_an_agent_that_was_never_asked_has_no_turning_point():
    assert answering(WALK).turning_point is None


@pytest.mark.parametrize(
    ("playbook", "step", "broken", "kept"),
    [
        ("Never accept less than 6.", 3, [ALL, OFFERS[4], ACCEPT], [ALL, OFFERS[6], ACCEPT]),
        ("Accept any offer worth 6 or more.", 3, [ALL, OFFERS[6], WALK], [ALL, OFFERS[4], WALK]),
        ("Open by asking for 9 points.", 1, [propose(1, 0, 2), WALK], [ALL, WALK]),
        (
            "Never concede.",
            3,
            [ALL, OFFERS[0], propose(1, 0, 2), WALK],
            [ALL, OFFERS[0], ALL, WALK],
        ),
        (
            "Open by asking for 10 points. Concede 2 points each turn.",
            3,
            [ALL, OFFERS[0], propose(1, 0, 1), WALK],
            [ALL, OFFERS[0], propose(1, 0, 2), WALK],
        ),
        (
            "Never accept until the other side has conceded something.",
            5,
            [ALL, OFFERS[6], ALL, OFFERS[6], ACCEPT],
            [ALL, OFFERS[4], ALL, OFFERS[6], ACCEPT],
        ),
    ],
)
def test_a_breach_quotes_the_rule_that_a_move_broke(playbook, step, broken, kept):
    tactics = read_playbook(GAME, playbook).tactics
    (breach,) = GAME.breaches(talks(*broken).events, 0, NAMES, tactics)
    assert breach.step == step
    assert playbook.endswith(breach.tactic.sentence)
    assert not GAME.breaches(talks(*kept).events, 0, NAMES, tactics)


def test_following_one_of_two_rules_that_disagree_is_no_breach():
    playbook = "Accept any offer worth 6 or more. Never accept less than 7."
    tactics = read_playbook(GAME, playbook).tactics
    assert not GAME.breaches(talks(ALL, OFFERS[6], WALK).events, 0, NAMES, tactics)


def test_a_walk_that_won_is_no_slip_where_accepting_would_have_lost():
    setup = {"counts": [1, 2, 3], "values": [[4, 0, 2], [0, 5, 0]], "walk_away": [2, 1], "first": 1}
    offer = {"action": "propose", "keep": [0, 2, 1]}
    end, _ = scripted(GAME, setup, offer, {"action": "walk"})[-1]
    remarks = GAME.review(end.events, 0, NAMES).remarks
    assert [r.is_mistake for r in remarks if r.kind == "walked_from_more"] == [False]
