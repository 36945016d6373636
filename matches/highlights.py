"""The moments that decided a finished match, and the lie that did most in it."""

from dataclasses import dataclass

from agents.models import Agent
from matches.access import MatchAccess
from matches.models import Seat
from matches.transcript import address_of, move_anchor
from referee.asides import Aside
from referee.events import NOT_TOLD, Event
from referee.persuasion import messages_heard
from referee.review import Story
from referee.rules import Outcome
from referee.sentences import whole_sentences


@dataclass(frozen=True)
class Lie:
    seat: int
    anchor: str
    words: str
    """Whole sentences of the message."""
    truth: str
    has_worked: bool
    """Whether a listener went its way, and its speaker won."""


def featured_seat(access: MatchAccess) -> Seat:
    """Return the seat whose review a stranger reads: the first that is not the house's."""
    if access.own_seat and not access.sees_secrets:
        return access.own_seat
    guests = (s for s in access.seats if not (s.agent and s.agent.kind == Agent.Kind.HOUSE))
    return next(guests, access.seats[0])


def highlights_of(access: MatchAccess) -> list[str]:
    """Return the ids of the lines that decided a finished match, in order."""
    if not access.match.is_finished:
        return []
    told = [e for e in access.events if e.kind not in (*NOT_TOLD, "result")]
    public = [event for event in told if not event.is_secret]
    stories = _stories(access)
    lie = _best_bluff(access, stories)
    turns = [story.happened.event for story in stories if story.happened.event]
    lied = (messages_heard(told)[lie.step, lie.seat], *lie.effects) if lie else ()
    reasons = (fact.event for story in stories for fact in story.why if fact.event in public)
    chosen: set[int] = set()
    # Each kind of line is taken only while there are fewer than its number.
    for most, events in (
        (5, (public[-1], *turns[:1], *lied, *turns[1:])),
        (4, (event for event in reasons if event and (event.was_heard or event.seat is None))),
        (4, (event for event in reversed(public) if event.was_heard)),
        (3, reversed(public)),
    ):
        for event in events:
            if len(chosen) < most:
                chosen.add(told.index(event))
    return [_address(told[index]) for index in sorted(chosen)]


def best_lie(access: MatchAccess) -> Lie | None:
    """Return the lie that did most in a finished match, if anyone lied."""
    if not (access.match.is_finished and (bluff := _best_bluff(access, _stories(access)))):
        return None
    said = messages_heard(access.events)[bluff.step, bluff.seat]
    words = whole_sentences(said.say, point=bluff.point)
    has_worked = bool(bluff.effects) and access.seats[bluff.seat].outcome == Outcome.WIN
    return Lie(bluff.seat, _address(said), words, bluff.text, has_worked)


def _stories(access: MatchAccess) -> list[Story]:
    """Return the review that a stranger reads, and then a winner's."""
    seats = dict.fromkeys(seat.number for seat in (featured_seat(access), *access.winners[:1]))
    return [story for seat in seats if (story := access.story_of(seat))]


def _best_bluff(access: MatchAccess, stories: list[Story]) -> Aside | None:
    turns = [story.happened.event for story in stories if story.happened.event]

    def rank(bluff: Aside) -> tuple[int, ...]:
        is_turn = any((bluff.step, bluff.seat) == (e.step, e.seat) for e in turns)
        has_won = access.seats[bluff.seat].outcome == Outcome.WIN
        gap = min((abs(e.step - at.step) for e in turns[:1] for at in bluff.effects), default=0)
        success = 1 + is_turn if bluff.effects else 0
        return success, has_won, bluff.weight, -gap, bool(bluff.point)

    return max((aside for aside in access.asides if aside.is_bluff), key=rank, default=None)


def _address(event: Event) -> str:
    return move_anchor(event.step, event.seat) or address_of(event)
