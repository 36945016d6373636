"""What a prompt keeps of finished rounds: each player's record, on one line."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from referee.events import EVERYONE, THOUGHT, Event
from referee.shapes import Seat
from referee.views import of_kind
from trust.history import History
from trust.scoring import INTENTS

# A kind of event that exists only in prompts. No match stores one.
RECORD = "record"


def summarised(events: Sequence[Event]) -> list[Event]:
    """Sum up events as who is out, each other player's record, and the round that comes next."""
    past = History.of(events)
    records = (_record(past, seat) for seat in past.active) if past.rounds else ()
    return [
        *of_kind(events, "lobby", "out", THOUGHT),
        *records,
        *list(of_kind(events, "round"))[-1:],
    ]


def in_ranges(numbers: Sequence[int]) -> str:
    """Write [1, 2, 3, 5] as "1-3, 5"."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _record(past: History, seat: Seat) -> Event:
    """Return a seat's record as an event. Its `did` gives the rounds by action, then by target."""
    did: dict[str, dict[Seat | None, list[int]]] = {action: {} for action in (*INTENTS, "vote")}
    for number, move in _moves(past, seat):
        did[move.kind].setdefault(move.data.get("target"), []).append(number)
    return Event(RECORD, EVERYONE, {"did": {a: whom for a, whom in did.items() if whom}}, seat)


def _moves(past: History, seat: Seat) -> Iterator[tuple[int, Event]]:
    for played in past.rounds:
        yield played.number, played.moves[seat]
    for ballot in past.ballots:
        if ballot.moves[seat].kind == "vote":
            yield ballot.after_round, ballot.moves[seat]
