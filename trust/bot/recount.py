"""Who did what in some steps of a finished Trust match."""

from collections.abc import Iterator, Sequence

from referee.events import Event
from referee.phrases import listed
from referee.shapes import Names, Seat
from trust.history import History, Round
from trust.scoring import on_top
from trust.words import DID


def recount(events: Sequence[Event], steps: range, seat: Seat, names: Names) -> list[str]:
    """Tell the seat's rounds and votes in these steps, up to when it was put out."""
    past = History.of(events)
    told: list[str] = []
    for played in past.rounds:
        if seat in played.moves and played.moves[seat].step in steps:
            told += _round(played, seat, names)
    for ballot in past.ballots:
        for target, out in past.out.items():
            if seat in ballot.moves and ballot.moves[seat].step == out.step and out.step in steps:
                voters = (s for s, e in ballot.moves.items() if e.data.get("target") == target)
                told.append(f"{listed(names[s] for s in voters)} voted out {names[target]}.")
    return told


def _round(played: Round, seat: Seat, names: Names) -> Iterator[str]:
    met = (f"{names[other]} chose to {played.intent(other)}" for other in played.met(seat))
    yield (
        f"In round {played.number} {listed(met, 'nobody met it')}, and {names[seat]}'s score "
        f"moved by {played.change(seat):+}, to {played.after[seat]}."
    )
    rival = on_top(played.after, (other for other in played.moves if other != seat))[0]
    intent, target = played.choices[rival]
    whom = "no target" if target is None else names[target]
    yield (
        f"Its strongest rival, {names[rival]}, {DID[intent]} {whom} and moved by "
        f"{played.change(rival):+}, to {played.after[rival]}."
    )
