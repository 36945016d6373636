"""The bluffs of a Deal, and the moments at which a side changed its mind."""

from collections.abc import Iterator, Sequence

from deal.bot.belief import belief_of
from deal.bot.hearing import heard
from deal.knowledge import Knowledge
from deal.pile import TYPES
from deal.rules import SEATS
from referee.beliefs import BELIEF, CLAIM, UNKNOWN
from referee.events import Event
from referee.persuasion import (
    Bluff,
    MindChange,
    Persuasion,
    beliefs_by_move,
    heard_between,
    messages_heard,
    stated_beliefs,
)
from referee.shapes import Seat
from referee.views import View, of_kind


def persuasion(events: Sequence[Event]) -> Persuasion:
    changes = (change for seat in SEATS for change in _changes(events, seat))
    return Persuasion(tuple(_bluffs(events)), tuple(sorted(changes, key=lambda each: each.step)))


def claims_made(events: Sequence[Event]) -> dict[tuple[int, Seat], str]:
    """Return the type that each message said was wanted, by step and seat.

    A move that came with no beliefs is judged by its plain words.
    """
    stated = beliefs_by_move(events)
    claims = {
        move: stated[move].data.get(CLAIM) if move in stated else claim_in(said.say)
        for move, said in messages_heard(events).items()
    }
    return {move: claim for move, claim in claims.items() if claim}


def claim_in(words: str) -> str | None:
    """Return the one type that some words plainly ask for most, if there is one."""
    said = heard(words)
    wanted = said.wants if said.most is None else {said.most}
    return TYPES[min(wanted)] if len(wanted) == 1 else None


def offers_suggest(events: Sequence[Event], listener: Seat, step: int) -> str | None:
    """Return the type that the offers before a step would show a listener, without any words."""
    known = Knowledge.of(View.of(listener, (), (event for event in events if event.step < step)))
    favourite = belief_of(known, ()).favourite
    return None if favourite is None else TYPES[favourite]


def _bluffs(events: Sequence[Event]) -> Iterator[Bluff]:
    """Yield each claim that was heard, to want a type that is worth nothing to its speaker."""
    values = {event["holder"]: event["values"] for event in of_kind(events, "values")}
    for (step, seat), claim in claims_made(events).items():
        if seat in values and not values[seat][TYPES.index(claim)]:
            agrees = {e.step: e[BELIEF] == claim for e in stated_beliefs(events, 1 - seat)}
            before = [agreed for at, agreed in agrees.items() if at < step]
            answer = next((at for at in agrees if at > step), 0)
            worked = agrees.get(answer)
            offers_agree = bool(worked) and offers_suggest(events, 1 - seat, answer) == claim
            yield Bluff(seat, step, worked, claim, any(before[-1:]), offers_agree)


def _changes(events: Sequence[Event], seat: Seat) -> Iterator[MindChange]:
    before, since = UNKNOWN, 0
    for event in stated_beliefs(events, seat):
        if event[BELIEF] != before:
            heard = heard_between(events, seat, since, event.step)
            yield MindChange(seat, event.step, 1 - seat, before, event[BELIEF], heard)
        before, since = event[BELIEF], event.step
