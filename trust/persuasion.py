"""The bluffs of a finished Trust match, and what its review says of them.

A round's messages come with its intents, so one can work only on the next round. For the same
reason, no change of mind can be put down to talk.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.beliefs import BELIEF
from referee.events import Event
from referee.persuasion import Bluff, Persuasion, admitted_bluffs, stated_beliefs
from referee.review import default_steps
from referee.shapes import Names, Seat
from referee.talk_review import Episode
from trust.history import History, Round
from trust.scoring import COOPERATE

WARY = 0.5
"""The suspicion from which a player is not taken in, whatever it plays."""


class _Lie(NamedTuple):
    message: Event
    seat: Seat
    target: Seat
    answer: Round | None
    """The next round, if the target chose a move in it."""
    worked: bool | None


def persuasion(events: Sequence[Event]) -> Persuasion:
    return Persuasion(tuple(Bluff(e.seat, e.message.step, e.worked) for e in _lies(events)))


def _lies(events: Sequence[Event]) -> Iterator[_Lie]:
    rounds = History.of(events).rounds
    for (step, seat), message in admitted_bluffs(events).items():
        target = message["target"]
        replies = (r for r in rounds if target in r.moves and r.moves[target].step > step)
        answer = next(replies, None)
        if not answer or answer.moves[target].step in default_steps(events, target):
            yield _Lie(message, seat, target, None, None)
            continue
        reply = answer.moves[target]
        beliefs = (e[BELIEF] for e in stated_beliefs(events, target) if e.step == reply.step)
        is_wary = any(belief.get(str(seat), 0) >= WARY for belief in beliefs)
        yield _Lie(message, seat, target, answer, reply.kind == COOPERATE and not is_wary)


def talk_review(events: Sequence[Event], seat: Seat, names: Names) -> list[Episode]:
    """Tell the seat's bluff that gained most, and the bluff on it that cost it most."""
    answered = [lie for lie in _lies(events) if lie.answer]
    own = [lie for lie in answered if lie.seat == seat]
    suffered = [lie for lie in answered if lie.target == seat and lie.worked and _lead(lie) > 0]
    return [
        _episode(max(lies, key=lambda lie: (bool(lie.worked), _lead(lie))), names)
        for lies in (own, suffered)
        if lies
    ]


def _points(lie: _Lie) -> tuple[int, int] | None:
    """Return what the bluffer and its target got from each other next, if they met."""
    assert lie.answer
    if lie.seat not in (theirs := lie.answer.met(lie.target)):
        return None
    return lie.answer.met(lie.seat)[lie.target], theirs[lie.seat]


def _lead(lie: _Lie) -> int:
    ours, theirs = _points(lie) or (0, 0)
    return ours - theirs


def _episode(lie: _Lie, names: Names) -> Episode:
    assert lie.answer
    speaker, target, intent = names[lie.seat], names[lie.target], lie.answer.intent(lie.target)
    if lie.worked:
        headline = f"{target} cooperated after {speaker}'s bluff."
    elif intent == COOPERATE:
        headline = f"{target} suspected {speaker} after its bluff, but still cooperated."
    else:
        headline = f"{target} was not taken in by {speaker}'s bluff."
    sequel = f"In round {lie.answer.number}, {target} chose to {intent}"
    if points := _points(lie):
        meeting = f"{speaker} chose to {lie.answer.intent(lie.seat)}, and got {points[0]} to its"
        return Episode(lie.message, headline, f"{sequel}. {meeting} {points[1]}.")
    return Episode(lie.message, headline, f"{sequel}, and the two did not meet.")
