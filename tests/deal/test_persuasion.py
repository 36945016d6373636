"""What a Deal's beliefs show, and what its replay says of them."""

from deal import GAME
from referee.events import WITHHELD
from referee.persuasion import Bluff
from tests.deal.talks import ACCEPT, TIMEOUT, WALK, propose, talks
from tests.referee.playing import NAMES

# Ada values a book at 4, the two hats at 0 and each ball at 2. Ben has no use for the book.
LIE = propose(1, 2, 1, say="I adore hats.", claim="hats")
BELIEVES, DOUBTS = (propose(1, 0, 3, belief=belief) for belief in ("hats", "balls"))
GIVES_THEM_UP = propose(1, 0, 3, say="Take them, though it hurts.")


def bluffs(*moves):
    return GAME.persuasion(talks(*moves).events).bluffs


def test_only_a_claim_to_want_a_worthless_type_is_a_bluff():
    assert bluffs(LIE, BELIEVES, WALK) == (Bluff(0, 1, True, "hats"),)
    assert bluffs(LIE | {"claim": "books"}, BELIEVES, WALK) == ()


def test_a_withheld_message_is_no_bluff_and_changes_no_mind():
    found = GAME.persuasion(talks(LIE | {"say": WITHHELD}, BELIEVES, WALK).events)
    assert found.bluffs == ()
    assert [change.heard for change in found.changes] == [()]


def test_a_bluff_is_judged_by_the_listeners_next_stated_belief():
    assert bluffs(LIE, TIMEOUT, GIVES_THEM_UP, WALK | {"belief": "hats"})[0].worked
    assert bluffs(LIE, DOUBTS, GIVES_THEM_UP, WALK | {"belief": "hats"})[0].worked is False


def test_a_bluff_that_no_belief_followed_has_no_verdict():
    assert bluffs(LIE, ACCEPT)[0].worked is None


def test_a_replay_marks_a_bluff_with_the_truth_and_a_belief_only_where_it_changes():
    end = talks(LIE, BELIEVES, GIVES_THEM_UP, BELIEVES, GIVES_THEM_UP, WALK | {"belief": "unknown"})
    assert [(a.step, a.text, a.is_bluff) for a in GAME.asides(end.events, NAMES[:2])] == [
        (1, "The hats are worth 0 to Ada.", True),
        (2, "Believes the bluff that Ada wants the hats.", False),
        (6, "No longer knows what Ada wants.", False),
    ]


def asides(*moves, **setup):
    return [(a.step, a.text) for a in GAME.asides(talks(*moves, **setup).events, NAMES[:2])]


def test_a_bluff_gets_no_credit_for_a_belief_that_the_offers_suggest():
    told = asides(LIE | {"keep": [0, 2, 0]}, BELIEVES, WALK)
    assert told[1] == (2, "Now wrongly thinks Ada wants the hats.")


def test_a_move_that_states_no_beliefs_is_judged_by_its_plain_words():
    bluff = propose(1, 2, 1, say="I really need the hats.")
    assert asides(bluff, WALK) == [(1, "The hats are worth 0 to Ada.")]
    assert asides(bluff | {"say": "I don't need the hats."}, WALK) == []
    assert asides(bluff | {"belief": "unknown", "claim": "none"}, WALK) == []
