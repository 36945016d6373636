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


def test_a_broken_promise_is_marked_with_the_deed_though_nobody_admits_it():
    promise = {"action": "betray", "target": BEN, "say": "I will cooperate with you."}
    moves = {ADA: promise, BEN: {"action": "cooperate", "target": ADA}}
    events = after(after(Position.opening(GAME.rules, 7), {}), moves).events
    assert [a.text for a in GAME.asides(events, NAMES)] == ["Ada betrays Ben."]
