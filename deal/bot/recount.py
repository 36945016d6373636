"""Who did what in some moves of a finished Deal."""

from collections.abc import Sequence

from deal.hindsight import Hindsight
from referee.events import Event
from referee.phrases import counted
from referee.shapes import Names, Seat


def recount(events: Sequence[Event], steps: range, seat: Seat, names: Names) -> list[str]:
    """Tell the rival's offers in these steps, and the secret that decided the last move's worth."""
    match = Hindsight.of(events, seat, names)
    *offers, last = match.moves
    told = [
        f"{match.rival} offered a share worth {counted(match.terms(move).ours, 'point')} "
        f"to {match.name}."
        for move in offers
        if move.step in steps and move.seat != seat
    ]
    if last.step in steps:
        secret = "share" if match.is_agreed else "walk-away"
        told.append(
            f"{match.name} could not see that {match.rival}'s {secret} was worth "
            f"{counted(match.final.theirs, 'point')}."
        )
    return told
