"""What a Deal's beliefs show, and what its replay and review say of them."""

from deal import GAME
from referee.events import WITHHELD
from referee.persuasion import Bluff
from tests.deal.talks import ACCEPT, TIMEOUT, WALK, propose, talks
from tests.referee.playing import NAMES

# Ada values a book at 4, the two hats at 0 and each ball at 2. Ben has no use for the book.
LIE = propose(1, 2, 1, say="I adore hats.", claim="hats")
BELIEVES, DOUBTS = (propose(1, 0, 3, belief=belief) for belief in ("hats", "balls"))
GIVES_THEM_UP = propose(1, 0, 3, say="Take them, though it hurts.")
TRUTH = "Ada said that it wanted the hats, worth nothing to it"
BELIEF = f"{TRUTH}, and Ben believed that"


def bluffs(*moves):
    return GAME.persuasion(talks(*moves).events).bluffs


def told(*moves, seat=0):
    return GAME.talk_review(talks(*moves).events, seat, NAMES[:2])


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


def test_a_bluff_that_no_belief_followed_is_not_told():
    assert bluffs(LIE, ACCEPT)[0].worked is None
    assert told(LIE, ACCEPT) == []


def test_a_bluff_that_was_believed_and_traded_for_a_win_is_the_turning_point():
    (episode,) = told(LIE, BELIEVES, GIVES_THEM_UP, ACCEPT)
    assert (episode.headline, episode.is_decisive) == ("Ben fell for Ada's bluff.", True)
    assert episode.message.say == "I adore hats."
    assert episode.sequel == (
        f"{BELIEF}. In the deal, Ada gave up the hats and got 1 book and 3 balls. "
        "For Ada it was a win, 10 to 4."
    )


def test_the_side_that_fell_for_it_is_told_so_with_its_own_result():
    (episode,) = told(LIE, BELIEVES, GIVES_THEM_UP, ACCEPT, seat=1)
    assert (episode.headline, episode.is_decisive) == ("Ben fell for Ada's bluff.", True)
    assert episode.sequel.endswith("For Ben it was a loss, 4 to 10.")


def test_a_bluffer_that_loses_holding_what_it_claimed_is_told_that_it_backfired():
    (episode,) = told(LIE, BELIEVES, ACCEPT)
    assert episode.headline == "Ben fell for Ada's bluff, and it backfired."
    assert "The deal left Ada with 2 hats." in episode.sequel
    assert episode.is_decisive


def test_a_bluff_that_was_believed_but_led_to_no_deal_decides_nothing():
    (episode,) = told(LIE, BELIEVES, WALK)
    assert episode.headline == "Ben fell for Ada's bluff, but no deal came of it."
    assert "There was no deal." in episode.sequel
    assert not episode.is_decisive


def test_a_bluff_that_was_doubted_decides_nothing_even_in_a_win():
    (episode,) = told(LIE, DOUBTS, GIVES_THEM_UP, ACCEPT)
    assert (episode.headline, episode.is_decisive) == ("Ben did not fall for Ada's bluff.", False)
    assert episode.sequel == f"{TRUTH}. Ben next thought that Ada wanted the balls most."


def test_a_listener_that_believed_it_already_is_not_said_to_have_fallen_for_it():
    (episode,) = told(
        propose(1, 2, 1), BELIEVES, LIE | {"keep": [1, 0, 3]}, ACCEPT | {"belief": "hats"}
    )
    assert (episode.headline, episode.is_decisive) == ("Ben already believed Ada's bluff.", False)


def test_a_repeated_bluff_is_told_once_by_the_message_after_which_it_was_believed():
    (episode,) = told(LIE, DOUBTS, LIE, BELIEVES, LIE, BELIEVES, GIVES_THEM_UP, ACCEPT)
    assert episode.message.step == 3


def test_a_bluffer_that_wins_while_keeping_what_it_claimed_does_not_owe_that_to_the_bluff():
    (episode,) = told(LIE | {"keep": [1, 2, 3]}, ACCEPT | {"belief": "hats"})
    assert (episode.headline, episode.is_decisive) == ("Ben fell for Ada's bluff.", False)


def test_a_deal_that_was_on_offer_before_the_bluff_is_not_put_down_to_it():
    (episode,) = told(propose(1, 2, 3), DOUBTS, LIE, BELIEVES, ACCEPT)
    assert episode.headline == "Ben fell for Ada's bluff, but it did not pay."


def test_an_offer_made_in_belief_of_a_bluff_still_counts_once_the_belief_has_gone():
    (episode,) = told(LIE, BELIEVES, LIE, DOUBTS, ACCEPT)
    assert episode.headline == "Ben fell for Ada's bluff, and it backfired."


def test_a_bluff_that_was_seen_through_before_the_deal_decides_nothing():
    (episode,) = told(LIE, BELIEVES, GIVES_THEM_UP, ACCEPT | {"belief": "books"})
    assert f"{BELIEF} until move 4." in episode.sequel
    assert not episode.is_decisive


def test_the_other_sides_bluff_leads_only_if_it_alone_decided():
    theirs = propose(0, 2, 3, say="That book!", claim="books", belief="balls")
    ours, other = told(LIE, theirs, WALK | {"belief": "books"})
    assert (ours.message.seat, other.message.seat) == (0, 1)
    other, ours = told(LIE, theirs, ACCEPT | {"belief": "books"})
    assert other.headline == "Ada fell for Ben's bluff."


def test_a_replay_marks_a_bluff_with_the_truth_and_a_belief_only_where_it_changes():
    end = talks(LIE, BELIEVES, GIVES_THEM_UP, BELIEVES, GIVES_THEM_UP, WALK | {"belief": "unknown"})
    assert [(a.step, a.text, a.is_bluff) for a in GAME.asides(end.events, NAMES[:2])] == [
        (1, "Says it wants the hats: worth 0.", True),
        (2, "Now thinks Ada wants the hats most.", False),
        (6, "No longer knows what Ada wants.", False),
    ]
