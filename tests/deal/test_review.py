"""Ada, in seat 0, values a book at 4 and a ball at 2. Ben values a hat and a ball at 2."""

import pytest

from deal import GAME
from players.reader import read_playbook
from referee.review import NO_TURNING_POINT
from tests.deal.talks import ACCEPT, WALK, propose, talks
from tests.deal.test_persuasion import BELIEVES, DOUBTS, GIVES_THEM_UP, LIE
from tests.support.lessons import attempt, stages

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


def story(*moves, seat=0, since=0, **setup):
    return GAME.review(talks(*moves, **setup).events, seat, NAMES, since)


def lead(told):
    return f"{told.happened.text} {told.why[0].text}"


def test_a_first_offer_that_is_accepted_is_not_told_twice():
    assert [fact.text for fact in story(ALL, ACCEPT).why] == [
        "The first offer was accepted, with no bargaining."
    ]


def test_a_win_with_a_deal_has_no_better_move_and_turns_on_the_losers_consent():
    accepted, offered = story(ALL, OFFERS[0], ALL, ACCEPT), story(ALL, OFFERS[8], ACCEPT)
    assert (accepted.better, offered.better) == (None, None)
    assert accepted.happened.text == "At move 4, Ben accepted 4 points to Ada's 10."
    assert offered.happened.text == "At move 2, Ben asked for 6 points to Ada's 8."


def test_a_loss_has_no_better_move_where_every_other_ending_also_loses():
    assert story(ALL, OFFERS[2], ALL, OFFERS[4], ACCEPT).better is None


def test_a_winning_offer_that_was_turned_down_is_the_turning_point_of_a_loss():
    told = story(ALL, OFFERS[8], ALL, WALK)
    assert told.happened.text == "At move 3, Ada turned down 8 points to Ben's 6."
    assert told.better.fact.text == (
        "In hindsight, accepting at move 3 would have been a win, 8 to 6."
    )


def test_a_move_from_before_the_match_was_played_on_is_not_judged():
    told = story(ALL, OFFERS[8], ALL, OFFERS[0], WALK, since=5)
    assert (told.better, told.happened.event.step) == (None, 5)


def test_a_deadlock_to_the_last_move_has_no_turning_point():
    told = story(*[propose(1, 2, 3)] * 7, WALK)
    assert (told.happened.text, told.happened.event) == (NO_TURNING_POINT, None)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_believed_bluff_that_was_traded_for_a_win_is_the_turning_point_for_both(seat):
    assert lead(story(LIE, BELIEVES, GIVES_THEM_UP, ACCEPT, seat=seat)) == (
        "Ada pretended to want the hats. Ben fell for it, and got the hats."
    )


def test_a_bluffer_that_lost_holding_what_it_claimed_is_told_so():
    assert lead(story(LIE, BELIEVES, ACCEPT)).endswith("and Ada got the hats.")


@pytest.mark.parametrize(
    "moves",
    [
        (LIE, BELIEVES, WALK),
        (LIE, DOUBTS, GIVES_THEM_UP, ACCEPT),
        (LIE, BELIEVES, GIVES_THEM_UP, ACCEPT | {"belief": "books"}),
        (LIE | {"keep": [1, 2, 3]}, ACCEPT | {"belief": "hats"}),
        (propose(1, 2, 1), BELIEVES, LIE | {"keep": [1, 0, 3]}, ACCEPT | {"belief": "hats"}),
        (propose(1, 2, 3), DOUBTS, LIE, BELIEVES, ACCEPT),
    ],
    ids=["no deal", "doubted", "seen through", "kept", "believed already", "on offer already"],
)
def test_a_bluff_that_the_deal_does_not_show_is_only_a_detail(moves):
    told = story(*moves)
    assert "pretended" not in lead(told)
    assert "Ada pretended" in told.details[0].text


def test_a_true_claim_that_won_the_items_is_the_turning_point():
    truth = ALL | {"say": "I need the balls.", "claim": "balls"}
    assert lead(story(truth, OFFERS[8] | {"belief": "balls"}, ALL, ACCEPT)) == (
        "Ada said honestly that it wanted the balls. Ben came to think so, and Ada got the balls."
    )


def test_a_threat_is_told_only_if_the_other_side_gave_way_at_once():
    threat = ALL | {"say": "Good day. Take it or leave it."}
    told = story(ALL, OFFERS[0], threat, ACCEPT).why[0]
    assert (told.text, told.quote) == ("Just before, Ada had threatened:", "Take it or leave it.")
    assert "threat" not in lead(story(ALL, OFFERS[0], threat, OFFERS[0], threat, ACCEPT))
    assert "threat" not in lead(story(ALL, OFFERS[0], ALL, OFFERS[8], threat, ACCEPT))


def test_no_claim_is_the_turning_point_against_a_listener_who_reads_only_offers():
    ((lesson, _, playbook),) = (each for each in stages(GAME) if each[0].rival == "Tally")
    endings = (attempt(GAME, lesson, seed, playbook).end for seed in range(30))
    stories = [GAME.review(end.events, 0, NAMES, 0) for end in endings]
    told = [" ".join(f.text for f in (s.happened, *s.why, *s.details)) for s in stories]
    assert any("Ada said honestly" in each for each in told)
    assert not any("Ada said honestly" in each.happened.text for each in stories)
    assert not any("Ben fell for it" in each for each in told)


def test_to_refuse_a_last_offer_that_would_lose_is_no_turning_point():
    told = GAME.review(talks(*[ALL, OFFERS[0]] * 3, ALL, WALK).events, 1, NAMES, 0)
    assert told.happened.text == NO_TURNING_POINT
    assert told.why[0].text.endswith("Ben would have lost by accepting.")
