"""What talk did in a finished match: its bluffs, and the moments at which a mind changed.

Both come from the beliefs that the moves stated, so they need no model and no bot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from referee.beliefs import BELIEF, BLUFFING
from referee.events import BELIEVED, NOT_TOLD, Event
from referee.shapes import Seat
from referee.views import Reader, of_kind

LEAST_SHIFT = 0.2
"""The smallest change in a suspicion that counts as a change of mind."""


@dataclass(frozen=True)
class MindChange:
    listener: Seat
    step: int
    """The listener's move that showed the change."""
    about: Seat
    before: str | float
    after: str | float
    """In Deal, the type that `about` is thought to value most. At a table, a suspicion of it."""
    heard: tuple[Event, ...]
    """The others' messages since the listener's last belief."""


@dataclass(frozen=True)
class Bluff:
    seat: Seat
    step: int
    worked: bool | None
    """None if nothing shows how a listener took it."""
    claim: str = ""
    """In Deal, the type that the message said was wanted."""
    was_believed_already: bool = False
    """In Deal, whether the listener held that belief before this message."""
    offers_agree: bool = False
    """In Deal, whether the offers alone would have led to the belief that followed."""


@dataclass(frozen=True)
class Persuasion:
    bluffs: tuple[Bluff, ...] = ()
    changes: tuple[MindChange, ...] = ()


def messages_heard(events: Sequence[Event]) -> dict[tuple[int, Seat], Event]:
    """Return the moves whose message reached the others, by step and seat."""
    return {(e.step, e.seat): e for e in events if e.seat is not None and e.was_heard}


def heard_between(events: Sequence[Event], seat: Seat, start: int, end: int) -> tuple[Event, ...]:
    """Return the messages that a seat heard after its move at `start` and before that at `end`."""
    said = messages_heard([e for e in events if start <= e.step < end])
    return tuple(message for message in said.values() if message.seat != seat)


def stated_beliefs(events: Sequence[Event], seat: Seat) -> list[Event]:
    return [e for e in of_kind(events, BELIEVED) if e.seat == seat and BELIEF in e.data]


def beliefs_by_move(events: Sequence[Event]) -> dict[tuple[int, Seat | None], Event]:
    """Return what each move stated, by step and seat. A person's move states nothing."""
    return {(event.step, event.seat): event for event in of_kind(events, BELIEVED)}


def admitted_bluffs(events: Sequence[Event]) -> dict[tuple[int, Seat], Event]:
    """Return the messages that were heard, and that their speakers marked as bluffs."""
    marked = {(e.step, e.seat) for e in of_kind(events, BELIEVED) if e.data.get(BLUFFING)}
    return {move: said for move, said in messages_heard(events).items() if move in marked}


def chief_suspect(belief: Event) -> Seat | None:
    """Return the seat that a belief suspects more than every other, if there is one."""
    degrees = belief[BELIEF]
    most = max(degrees.values(), default=0)
    top = [int(seat) for seat, degree in degrees.items() if degree == most]
    return top[0] if len(top) == 1 else None


def roles_at(events: Sequence[Event], step: int) -> dict[Seat, str]:
    return {e["holder"]: e["role"] for e in of_kind(events, "role") if e.step < step}


def at_a_table(events: Sequence[Event], culprit: str = "") -> Persuasion:
    """Return the persuasion in a game whose beliefs are suspicions of each player.

    Seats in the role of `culprit` know the truth, so they are not counted as listeners.
    """
    stated: dict[Seat, list[Event]] = {}
    roles: dict[Seat, str] = {}
    for event in of_kind(events, "role", BELIEVED):
        if event.seat is None:
            roles[event["holder"]] = event["role"]
        elif BELIEF in event.data and roles.get(event.seat) != culprit:
            stated.setdefault(event.seat, []).append(event)
    changes = (each for seat, own in stated.items() for each in _shifts(events, seat, own))
    bluffs = (
        Bluff(seat, step, _kept_suspicion_off(stated, seat, step))
        for step, seat in admitted_bluffs(events)
    )
    return Persuasion(tuple(bluffs), tuple(sorted(changes, key=lambda change: change.step)))


def _shifts(events: Sequence[Event], seat: Seat, beliefs: list[Event]) -> Iterator[MindChange]:
    """Yield the changes that came after talk alone, with no vote, death or finding between."""
    news = {event.step for event in events if _is_news(event, seat)}
    for earlier, later in pairwise(beliefs):
        shifts = [
            (int(about), before, after)
            for about, after in later[BELIEF].items()
            if round(abs(after - (before := earlier[BELIEF].get(about, after))), 2) >= LEAST_SHIFT
        ]
        is_talk_alone = shifts and news.isdisjoint(range(earlier.step, later.step))
        if is_talk_alone and (heard := heard_between(events, seat, earlier.step, later.step)):
            yield from (MindChange(seat, later.step, *shift, heard) for shift in shifts)


def _is_news(event: Event, seat: Seat) -> bool:
    if event.kind not in NOT_TOLD and event.is_secret:
        return Reader.at(seat).may_see(event)
    # Every night follows a vote.
    return event.kind in ("vote", "skip")


def _kept_suspicion_off(stated: dict[Seat, list[Event]], bluffer: Seat, step: int) -> bool | None:
    """Return whether most listeners next suspected someone else at least as much as the bluffer."""
    following = (next((e for e in own if e.step > step), None) for own in stated.values())
    verdicts = [chief_suspect(e) != bluffer for e in following if e and str(bluffer) in e[BELIEF]]
    return 2 * sum(verdicts) > len(verdicts) if verdicts else None
