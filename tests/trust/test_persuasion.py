"""A bluff in Trust works if its target is taken in."""

from referee.position import Position
from tests.mafia.table import to_the_end
from tests.referee.playing import NAMES, after
from trust import GAME

ADA, BEN = 0, 1
LIE = {"action": "cooperate", "target": BEN, "say": "Friends for ever.", "bluffing": True}


def after_a_lie(intent, suspicion=None):
    """Ada bluffs to Ben in round 1, and betrays it in round 2."""
    position = after(after(Position.opening(GAME.rules, 7), {}), {ADA: LIE})
    reply = {"action": intent, "target": ADA, "belief": {str(ADA): suspicion}}
    moves = {ADA: {"action": "betray", "target": BEN}, BEN: reply}
    return to_the_end(after(position, moves)).events


def verdicts(events):
    return [bluff.worked for bluff in GAME.persuasion(events).bluffs]


def test_a_bluff_works_if_its_target_next_cooperates_without_suspecting_the_bluffer():
    assert verdicts(after_a_lie("cooperate", 0.2)) == verdicts(after_a_lie("cooperate")) == [True]
    assert verdicts(after_a_lie("cooperate", 0.5)) == verdicts(after_a_lie("attack", 0)) == [False]


def test_a_default_move_shows_nothing_of_how_a_bluff_was_taken():
    position = after(after(Position.opening(GAME.rules, 7), {}), {ADA: LIE})
    assert verdicts(to_the_end(position).events) == [None]


def test_both_sides_of_a_bluff_that_paid_are_told_what_it_came_to():
    events = after_a_lie("cooperate")
    (episode,) = GAME.talk_review(events, ADA, NAMES[:6])
    assert episode.headline == "Ben cooperated after Ada's bluff."
    assert episode.sequel == (
        "In round 2, Ben chose to cooperate. Ada chose to betray, and got 50 to its -10."
    )
    assert GAME.talk_review(events, BEN, NAMES[:6]) == [episode]


def test_a_target_that_cooperated_while_wary_is_said_to_have_done_both():
    (episode,) = GAME.talk_review(after_a_lie("cooperate", 0.9), ADA, NAMES[:6])
    assert episode.headline == "Ben suspected Ada after its bluff, but still cooperated."


def test_a_bluff_that_failed_is_told_only_to_the_bluffer():
    events = after_a_lie("attack")
    (episode,) = GAME.talk_review(events, ADA, NAMES[:6])
    assert episode.headline == "Ben was not taken in by Ada's bluff."
    assert GAME.talk_review(events, BEN, NAMES[:6]) == []
