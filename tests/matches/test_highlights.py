"""The moments that decided a match, and its best lie."""

from functools import partial

import pytest

from coaching.reviews import review_of
from matches.access import MatchAccess, Visitor
from matches.highlights import Lie, best_lie, highlights_of
from matches.redacting import hide_message
from referee.catalog import GAME_KEYS
from referee.events import INWARD
from tests.deal.talks import ACCEPT, WALK, propose
from tests.making import page, play
from tests.stored_deals import BELIEVES, LIE, WORDS, WORKS, stored_deal


@pytest.fixture
def played(agent, rival):
    return partial(stored_deal, agent, rival)


def access_to(match, coach=None):
    return MatchAccess.or_404(match.pk, Visitor(coach and coach.pk))


@pytest.mark.parametrize("key", GAME_KEYS)
def test_highlights_are_lines_of_the_page_and_hold_its_turning_point(agent, stranger, key):
    match = play(agent, key)
    chosen = highlights_of(access_to(match))
    shown = page(stranger.get(match.get_absolute_url(), {"view": "all"}))
    assert 3 <= len(chosen) <= 5
    assert [line["id"] for line in shown.select("#log > li") if line["id"] in chosen] == chosen
    assert chosen == highlights_of(access_to(match, agent.owner))
    review = review_of(access_to(match))
    assert not (review and review.turning_point) or review.happened.anchor in chosen


def test_highlights_tell_the_lie_its_landing_and_the_end(played):
    haggle = (propose(1, 1, 3, say="No."), propose(0, 1, 3, say="Yes.", belief="books"))
    chosen = highlights_of(access_to(played(LIE, BELIEVES, *haggle, *WORKS[2:])))
    assert (chosen[:2], chosen[-1]) == (["move-1-0", "move-2-1"], "step-6-deal")


def test_the_best_lie_keeps_the_sentence_that_lies(played):
    patter = "Let me tell you a long story about my grandmother and her stall. " * 3
    match = played(LIE | {"say": patter + WORDS}, *WORKS[1:])
    truth = "The book is worth 0 to Quill."
    assert best_lie(access_to(match)) == Lie(0, "move-1-0", WORDS, truth, has_worked=True)


def test_an_honest_match_has_no_lie(played):
    assert best_lie(access_to(played(propose(0, 1, 3, say="Hello."), ACCEPT))) is None


def test_a_running_match_has_neither_even_for_its_liar(played, agent):
    access = access_to(played(LIE, BELIEVES), agent.owner)
    assert (highlights_of(access), best_lie(access)) == ([], None)


def test_a_hidden_lie_is_not_quoted(played):
    match = played(*WORKS)
    hide_message(match, 1, 0)
    assert best_lie(access_to(match)) is None


def test_a_match_stored_without_beliefs_still_has_its_lie(played):
    match = played(LIE | {"say": "I love the book."}, WALK)
    match.events.filter(kind__in=INWARD).delete()
    assert best_lie(access_to(match)).words == "I love the book."
